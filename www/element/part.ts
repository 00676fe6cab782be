import { LitElement } from "lit";

/** A piece of `<riffle-lab>`. It renders in place, so that one style sheet serves them all. */
export class Part extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}

/** Lit's declaration of reactive properties that have no attribute. */
export function properties(...names: string[]): Record<string, { attribute: false }> {
  return Object.fromEntries(names.map((name) => [name, { attribute: false }]));
}
