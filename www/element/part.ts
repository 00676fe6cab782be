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

let lastTurn: Promise<void> = Promise.resolve();

/** Resolves in a task of its own, after those asked for earlier, so that many renders make no long stall. */
export function ownTurn(): Promise<void> {
  const turn = lastTurn;
  lastTurn = turn.then(() => new Promise((resolve) => setTimeout(resolve)));
  return turn;
}
