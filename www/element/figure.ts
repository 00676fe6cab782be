import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { Bindings } from "../engine/instance.ts";
import { FIGURE_WIDTH } from "../engine/result.ts";
import type { PackedFigure, Tooltip } from "../engine/types.ts";
import { Exhibit } from "./exhibit.ts";
import { ownTurn, properties } from "./part.ts";
import { save } from "./save.ts";

const PNG_DENSITY = 3;
const KEY_STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
};

/** Saves a figure with its title, on white, at one width whatever the screen. */
export function savePng(bindings: Bindings, figure: PackedFigure, stem: string): void {
  const canvas = document.createElement("canvas");
  const drawing = new bindings.Drawing(figure.bytes, FIGURE_WIDTH, true);
  drawing.paint(canvas, PNG_DENSITY, false);
  drawing.free();
  canvas.toBlob((blob) => blob && save(blob, `${stem}.png`));
}

function saveSvg(bindings: Bindings, figure: PackedFigure, stem: string): void {
  save(new Blob([bindings.figureSvg(figure.bytes, FIGURE_WIDTH, false)], { type: "image/svg+xml" }), `${stem}.svg`);
}

/** One figure on a canvas, with values on hover, tap and the arrow keys. */
export class FigurePart extends Exhibit<InstanceType<Bindings["Drawing"]>> {
  static override properties = properties("figure", "description", "isDark", "isFolded", "tooltip");

  declare figure: PackedFigure;
  declare description: string;
  declare isDark: boolean;
  declare isFolded: boolean;
  declare tooltip: Tooltip | null;

  #width = 0;
  #target: number | undefined;
  // Drawing changes the height, which an observer must not do in its own callback.
  #resizes = new ResizeObserver(() => requestAnimationFrame(() => this.clientWidth !== this.#width && this.#draw()));

  override connectedCallback(): void {
    super.connectedCallback();
    this.#resizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes.disconnect();
    this.#width = 0;
  }

  #draw(): void {
    const canvas = this.querySelector("canvas");
    this.#width = this.clientWidth;
    if (!canvas || !this.bindings || this.#width === 0 || this.querySelector("details:not([open])")) return;
    this.release();
    this.attempt(({ Drawing }) => {
      // Whatever happens next, the last result's figure must not stand in for this one's.
      canvas.width = 0;
      this.unpacked = new Drawing(this.figure.bytes, this.#width, false);
      this.unpacked.paint(canvas, devicePixelRatio, this.isDark);
    });
    this.#show(undefined);
    this.dispatchEvent(new CustomEvent("riffle-draw", { bubbles: true, composed: true }));
  }

  #show(target: number | undefined): void {
    if (target === this.#target) return;
    this.#target = target;
    this.tooltip = target === undefined ? null : this.unpacked?.tooltip(target);
  }

  #onKey(event: KeyboardEvent): void {
    const step = KEY_STEPS[event.key];
    const count = this.unpacked?.targets ?? 0;
    if (event.key === "Escape") this.#show(undefined);
    if (!step || count === 0) return;
    event.preventDefault();
    this.#show(this.#target === undefined ? 0 : (this.#target + step + 10 * count) % count);
  }

  protected override async scheduleUpdate(): Promise<void> {
    if (!this.hasUpdated) await ownTurn();
    super.scheduleUpdate();
  }

  protected override updated(changed: PropertyValues): void {
    if (["figure", "bindings", "isDark"].some((name) => changed.has(name))) this.#draw();
    const [spot, tip] = this.querySelectorAll<HTMLElement>(".spot, .tip");
    if (!this.tooltip || !spot || !tip) return;
    const { x, y } = this.tooltip;
    const left = Math.max(0, Math.min(x - tip.offsetWidth / 2, this.#width - tip.offsetWidth));
    spot.style.translate = `${x}px ${y}px`;
    tip.style.translate = `${left}px ${y > tip.offsetHeight + 14 ? y - tip.offsetHeight - 14 : y + 14}px`;
  }

  protected override render(): TemplateResult {
    const { title, caption } = this.figure;
    const onPointer = (event: PointerEvent): void => this.#show(this.unpacked?.targetAt(event.offsetX, event.offsetY));
    const button = (format: string, saveAs: typeof savePng): TemplateResult =>
      html`<button type="button" class="quiet" ?disabled=${!this.isFinal} aria-label=${`Save as ${format}: ${title}`}
        @click=${() => this.attempt((bindings) => saveAs(bindings, this.figure, this.stem))}>${format}</button>`;
    const body = html`${this.renderFailure()}<div class="plot">
        <canvas role="img" tabindex="0" aria-label=${this.description} @pointermove=${onPointer} @pointerdown=${onPointer}
          @pointerleave=${(event: PointerEvent) => event.pointerType === "mouse" && this.#show(undefined)}
          @blur=${() => this.#show(undefined)} @keydown=${this.#onKey}></canvas>
        <div aria-live="polite">
          ${this.tooltip ? html`<div class="spot"></div><div class="tip">${this.tooltip.lines.map((line) => html`<div>${line}</div>`)}</div>` : nothing}
        </div>
      </div>
      <div class="caption"><p>${caption}</p>${button("PNG", savePng)}${button("SVG", saveSvg)}</div>`;
    return this.isFolded
      ? html`<details class="fold" @toggle=${this.#draw}><summary>${title} <span class="muted">figure</span></summary>${body}</details>`
      : html`<figure><figcaption part="title">${title}</figcaption>${body}</figure>`;
  }
}
