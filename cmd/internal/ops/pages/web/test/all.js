// One process runs every test, so that one browser is started.
import "./facts.test.js";
import "./graph.test.js";
import "./notebook.test.js";
import "./page.test.js";
import "./remedies.test.js";
