#include <stdint.h>

// One node of a tree laid out in preorder. It mirrors Node in tree.go.
typedef struct {
  uint16_t kind, field;
  uint32_t start, end, line;
  int32_t parent, after;
} flat_node;

typedef struct {
  flat_node *nodes;
  uint32_t count;
  int has_error;
} flat_tree;

flat_tree flat_parse(const void *language, const char *source, uint32_t length, uint16_t error_kind);
double flat_cpu_seconds(void);

// Copies of the structs that tree-sitter passes by value. layout.go holds them to the originals.
typedef struct { uint32_t row, column; } TSPoint;
typedef struct { uint32_t context[4]; const void *id, *tree; } TSNode;
typedef struct { const void *tree, *id; uint32_t context[3]; } TSTreeCursor;

// The part of tree-sitter's public interface that describes a grammar. The binding links it in but exports no header.
uint32_t ts_language_symbol_count(const void *);
const char *ts_language_symbol_name(const void *, uint16_t);
int ts_language_symbol_type(const void *, uint16_t);
uint32_t ts_language_field_count(const void *);
const char *ts_language_field_name_for_id(const void *, uint16_t);
