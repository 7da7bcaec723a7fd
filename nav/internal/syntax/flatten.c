#include "flatten.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void ts_set_allocator(void *(*)(size_t), void *(*)(size_t, size_t), void *(*)(void *, size_t), void (*)(void *));
void *ts_parser_new(void);
void ts_parser_delete(void *);
bool ts_parser_set_language(void *, const void *);
void *ts_parser_parse_string(void *, const void *, const char *, uint32_t);
TSNode ts_tree_root_node(const void *);
uint16_t ts_node_symbol(TSNode);
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_end_byte(TSNode);
TSPoint ts_node_start_point(TSNode);
bool ts_node_has_error(TSNode);
uint32_t ts_node_descendant_count(TSNode);
TSTreeCursor ts_tree_cursor_new(TSNode);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
uint16_t ts_tree_cursor_current_field_id(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);

// A parse makes millions of small allocations that all die together, so they come from an arena that is
// dropped whole. Each block is preceded by its size; freed small blocks are reused by size.
enum { CHUNK = 2 << 20, SMALL = 512, WORD = 8 };
#define MEMORY_LIMIT ((size_t)1 << 30)

typedef struct chunk { struct chunk *previous; } chunk;
static chunk *chunks;
static char *next, *limit;
static size_t reserved;
static void *spare[SMALL / WORD + 1];

static char *add_chunk(size_t size) {
  reserved += size;
  chunk *c = reserved > MEMORY_LIMIT ? NULL : malloc(sizeof(chunk) + size);
  if (!c) _Exit(4);
  c->previous = chunks;
  chunks = c;
  return (char *)(c + 1);
}

static inline uint64_t *size_of(void *block) { return (uint64_t *)block - 1; }

static void *arena_malloc(size_t size) {
  size = size ? (size + WORD - 1) & ~(size_t)(WORD - 1) : WORD;
  if (size <= SMALL && spare[size / WORD]) {
    void *block = spare[size / WORD];
    spare[size / WORD] = *(void **)block;
    return block;
  }
  char *block;
  if (size > CHUNK / 8) {
    block = add_chunk(size + WORD) + WORD;
  } else {
    if ((size_t)(limit - next) < size + WORD) {
      next = add_chunk(CHUNK);
      limit = next + CHUNK;
    }
    block = next + WORD;
    next = block + size;
  }
  *size_of(block) = size;
  return block;
}

static void arena_free(void *block) {
  if (!block) return;
  size_t size = *size_of(block);
  if (size <= SMALL) {
    *(void **)block = spare[size / WORD];
    spare[size / WORD] = block;
  } else if ((char *)block + size == next) {
    next = (char *)size_of(block);
  }
}

static void *arena_calloc(size_t count, size_t size) { return memset(arena_malloc(count * size), 0, count * size); }

static void *arena_realloc(void *block, size_t size) {
  if (!block) return arena_malloc(size);
  if (size <= *size_of(block)) return block;
  void *larger = memcpy(arena_malloc(size), block, *size_of(block));
  arena_free(block);
  return larger;
}

// arena_reset keeps the first chunk, which is enough for most files.
static void arena_reset(void) {
  if (!chunks) add_chunk(CHUNK);
  while (chunks->previous) {
    chunk *previous = chunks->previous;
    free(chunks);
    chunks = previous;
  }
  next = (char *)(chunks + 1);
  limit = next + CHUNK;
  reserved = CHUNK;
  memset(spare, 0, sizeof spare);
}

static uint32_t flatten(TSNode root, flat_node *nodes, uint32_t room, uint16_t error_kind) {
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  int32_t count = 0, parent = -1;
  for (;;) {
    if ((uint32_t)count == room) abort();
    TSNode node = ts_tree_cursor_current_node(&cursor);
    uint16_t kind = ts_node_symbol(node);
    nodes[count] = (flat_node){
      kind > error_kind ? error_kind : kind, ts_tree_cursor_current_field_id(&cursor),
      ts_node_start_byte(node), ts_node_end_byte(node), ts_node_start_point(node).row + 1, parent, count + 1,
    };
    count++;
    if (ts_tree_cursor_goto_first_child(&cursor)) {
      parent = count - 1;
      continue;
    }
    while (!ts_tree_cursor_goto_next_sibling(&cursor)) {
      if (parent < 0 || !ts_tree_cursor_goto_parent(&cursor)) return count;
      nodes[parent].after = count;
      parent = nodes[parent].parent;
    }
  }
}

// flat_parse is not reentrant, and its result lasts until the next call.
flat_tree flat_parse(const void *language, const char *source, uint32_t length, uint16_t error_kind) {
  flat_tree result = {0};
  arena_reset();
  ts_set_allocator(arena_malloc, arena_calloc, arena_realloc, arena_free);
  void *parser = ts_parser_new();
  void *tree = ts_parser_set_language(parser, language) ? ts_parser_parse_string(parser, NULL, source, length) : NULL;
  if (tree) {
    TSNode root = ts_tree_root_node(tree);
    uint32_t room = ts_node_descendant_count(root) + 1;
    result.nodes = arena_malloc(room * sizeof(flat_node));
    result.count = flatten(root, result.nodes, room, error_kind);
    result.has_error = ts_node_has_error(root);
  }
  ts_parser_delete(parser);  // a grammar's scanner may hold memory from outside the arena
  ts_set_allocator(NULL, NULL, NULL, NULL);
  return result;
}

double flat_cpu_seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }
