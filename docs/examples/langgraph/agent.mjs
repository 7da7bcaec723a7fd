// Usage: node agent.mjs REPOSITORY TASK
import { END, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { MCPAdapter } from "@langchain/mcp-adapters";
import { ChatOpenAI } from "@langchain/openai";

const [repository, task] = process.argv.slice(2);
const adapter = new MCPAdapter({
  servers: { coldstart: { command: "coldstart", args: ["mcp", "--root", repository] } },
  prefixToolNameWithServerName: false,
});

try {
  const tools = await adapter.listTools();
  const context = tools.find((tool) => tool.name === "context");
  const model = new ChatOpenAI({ model: process.env.MODEL }).bindTools(tools);

  const graph = new StateGraph(MessagesAnnotation)
    // This agent has no hooks, so the graph itself fetches the decisions before the model's first turn.
    .addNode("recall", async () => ({ messages: [{ role: "user", content: await context.invoke({ task }) }] }))
    .addNode("model", async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
    .addNode("tools", new ToolNode(tools))
    .addEdge(START, "recall")
    .addEdge("recall", "model")
    .addConditionalEdges("model", toolsCondition, ["tools", END])
    .addEdge("tools", "model")
    .compile();

  const { messages } = await graph.invoke({ messages: [{ role: "user", content: task }] });
  console.log(messages.at(-1).text);
} finally {
  await adapter.close();
}
