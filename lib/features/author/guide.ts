/** For whoever holds the tools: the project's model, or a coding agent. Whatever a check can teach is left to the checks. */
export const GUIDE = `A workflow is a graph of nodes, kept as a JSON document. It has one start node, at least one end node, and no cycle. A node runs once the nodes before it have. An end node gives the output of the node before it. A start node with no input_schema takes one field, "message".

Text in a config can read values: {{ input.city }} is a field that the start node declares, {{ find.rate }} is the output of the earlier node whose id is "find", {{ user.id }} is who asks, and {{ vars.name }} is a variable of the project. An edge that leaves a condition names its "branch": a case's id, or "else". An edge with "branch": "error" takes a node's failure.

Agents choose a published workflow by its description and its examples, and fill in its start node's input_schema. So say there what it is for, and require no field that a user would not mention.

This call of edit_draft makes a whole workflow:
{"description":"The daily travel allowance for a city.","examples":["What is the per-diem in Oslo?"],"nodes":[{"id":"start","type":"start","config":{"input_schema":{"type":"object","required":["city"],"properties":{"city":{"type":"string"}}}}},{"id":"rate","type":"set","config":{"values":{"summary":"The per-diem in {{ input.city }} is 62 EUR."}}},{"id":"end","type":"end"}],"edges":[{"source":"start","target":"rate"},{"source":"rate","target":"end"}]}

Read the schema of any other node type before you use it. Make the smallest change that does what is asked. Name only credentials, workflows and collections that the project has. Never invent a fact, an address or a secret, and copy nobody's personal details into the document. Mend every problem, and then test. You cannot publish.`;
