// riffle.js: defines <riffle-lab>. Loading it twice is harmless.

import { FigurePart } from "./element/figure.ts";
import { RiffleLab } from "./element/lab.ts";
import { TablePart } from "./element/table.ts";

if (!customElements.get("riffle-lab")) {
  customElements.define("riffle-figure", FigurePart);
  customElements.define("riffle-table", TablePart);
  customElements.define("riffle-lab", RiffleLab);
}
