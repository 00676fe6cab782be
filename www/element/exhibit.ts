import { html, nothing, type PropertyDeclarations } from "lit";
import type { Bindings } from "../engine/instance.ts";
import { Part, properties } from "./part.ts";

/** A figure or a table, which the page's own instance unpacks. If that fails, the rest of the result stands. */
export abstract class Exhibit<Unpacked extends { free(): void }> extends Part {
  static override properties: PropertyDeclarations = properties("bindings", "stem", "isFinal", "failure");

  declare bindings: Bindings | undefined;
  /** The name of the files that it saves, less their extension. */
  declare stem: string;
  declare isFinal: boolean;
  declare failure: string | undefined;

  protected unpacked: Unpacked | undefined;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.release();
  }

  protected release(): void {
    this.unpacked?.free();
    this.unpacked = undefined;
  }

  protected attempt(work: (bindings: Bindings) => void): void {
    try {
      if (this.bindings) work(this.bindings);
      this.failure = undefined;
    } catch (error) {
      // It is not freed: a call that trapped still has it on loan.
      this.unpacked = undefined;
      this.failure = (error as Error).message;
    }
  }

  protected renderFailure(): unknown {
    if (!this.failure) return nothing;
    return html`<p class="error" role="alert">${this.failure}
      <button type="button" class="mention" @click=${() => this.requestUpdate("bindings")}>Try again</button></p>`;
  }
}
