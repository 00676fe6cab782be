import { html, LitElement, nothing, type TemplateResult, unsafeCSS } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { keyed } from "lit/directives/keyed.js";
import { exampleValues, toValues } from "../engine/arguments.ts";
import { filesOf, findView, hasFiles, isDataView, takesFile, views } from "../engine/catalogue.ts";
import { core } from "../engine/core.ts";
import { toResult } from "../engine/result.ts";
import type { Values, View } from "../engine/types.ts";
import type { Result } from "../package.d.ts";
import { attributeValue, chosenNames, parameterName, withFilesLoaded } from "./attributes.ts";
import { type Form, renderForm, shownParameters } from "./form.ts";
import styles from "./lab.css";
import { renderMessage } from "./message.ts";
import { ownTurn } from "./part.ts";
import { renderDetails, renderHeadline, renderInvitation, renderProgress } from "./results.ts";
import { Session } from "./session.ts";

/** `<riffle-lab view="exclusion" fst="0.1">`: one view, with its form, figures and tables. */
export class RiffleLab extends LitElement {
  static override styles = unsafeCSS(styles);
  static override properties = { view: { reflect: true }, theme: { reflect: true }, controls: {}, figures: {} };

  declare view: string | null;
  /** `light` or `dark`; otherwise the reader's own setting. */
  declare theme: string | null;
  /** The parameters to show controls for, or `none`. */
  declare controls: string | null;
  /** The figures to show, or `none`. */
  declare figures: string | null;
  /** The last finished result. */
  result: Result | undefined;

  readonly session: Session = new Session({
    onChange: () => this.requestUpdate(),
    onResult: async (outcome, bindings) => {
      this.result = toResult(bindings, outcome);
      const { result } = this;
      await this.#drawn();
      this.#emit("riffle-result", result);
    },
    onError: (error) => this.updateComplete.then(() => this.#emit("riffle-error", error)),
  });

  #values: Values = {};
  #example: Values = {};
  #shownView: View | undefined;
  #isStale = true;
  #isNear = false;
  #prefersDark = matchMedia("(prefers-color-scheme: dark)");
  #onSchemeChange = (): void => this.requestUpdate();
  #nearness = new IntersectionObserver((entries) => this.#onNear(entries), { rootMargin: "600px" });
  #attributes = new MutationObserver((records) => {
    for (const { attributeName } of records) this.#readAttribute(attributeName ?? "");
  });

  static {
    const files = views.flatMap((view) => view.parameters).filter(takesFile);
    for (const name of new Set(files.map((parameter) => parameter.name))) {
      Object.defineProperty(RiffleLab.prototype, name, {
        get(this: RiffleLab): string | Blob | undefined {
          return this.values[name];
        },
        set(this: RiffleLab, value: string | Blob | undefined): void {
          this.#setValue(name, value ?? undefined);
        },
      });
    }
  }

  constructor() {
    super();
    // A property that was set before this script loaded hides the accessor of the same name.
    for (const [name, value] of Object.entries(this)) {
      if (!Object.getOwnPropertyDescriptor(RiffleLab.prototype, name)?.set || name in RiffleLab.properties) continue;
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  /** The parameters that have been given: files, and the rest as text. */
  get values(): Values {
    return this.#values;
  }

  set values(values: Values) {
    if (values === this.#values) return;
    this.#values = values;
    this.#isStale = true;
    this.requestUpdate();
  }

  /** Changes some parameters, given as to `run()`. */
  async set(parameters: object): Promise<void> {
    const changes = toValues(await core(), this.view ?? "", parameters);
    this.values = { ...this.#values, ...changes };
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#attributes.observe(this, { attributes: true });
    this.#nearness.observe(this);
    this.#prefersDark.addEventListener("change", this.#onSchemeChange);
    // Compiling starts now, while the browser is still working out what is in sight.
    core().catch(() => {});
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#nearness.disconnect();
    this.#prefersDark.removeEventListener("change", this.#onSchemeChange);
    this.#isNear = false;
    this.#isStale ||= this.session.progress !== undefined;
    this.session.cancel();
  }

  #onNear(entries: IntersectionObserverEntry[]): void {
    this.#isNear = entries.at(-1)?.isIntersecting ?? false;
    if (this.#isStale) this.requestUpdate();
  }

  #readAttribute(attribute: string): void {
    const view = this.#shownView;
    const name = view && parameterName(view, attribute);
    const text = this.getAttribute(attribute);
    if (view && name) this.#setValue(name, text === null ? undefined : attributeValue(view, name, text));
  }

  #setValue(name: string, value: string | Blob | undefined): void {
    const others = Object.entries(this.#values).filter(([other]) => other !== name);
    this.values = Object.fromEntries(value === undefined ? others : [...others, [name, value]]);
  }

  /** A change by the user. Their first file ends the example, whose other files would not go with it. */
  #edit(name: string, value: string | Blob | undefined): void {
    if (value instanceof Blob) {
      const own = Object.entries(this.#values).filter(([other, kept]) => this.#example[other] !== kept);
      this.#values = Object.fromEntries(own);
      this.#example = {};
    }
    this.#setValue(name, value);
    this.#emit("riffle-change", this.#values);
  }

  #replace(values: Values): void {
    this.values = values;
    this.#emit("riffle-change", values);
  }

  async #loadExample(view: View): Promise<void> {
    this.#example = exampleValues(await core(), view.name);
    this.#replace(this.#example);
  }

  #emit(type: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  async #drawn(): Promise<void> {
    await this.updateComplete;
    await Promise.all(
      [...this.renderRoot.querySelectorAll<LitElement>("riffle-figure")].map((figure) => figure.updateComplete),
    );
  }

  #switchTo(view: View | undefined): void {
    const names = view?.parameters.map((parameter) => parameter.name) ?? [];
    if (this.#shownView)
      this.#values = Object.fromEntries(Object.entries(filesOf(this.#values)).filter(([name]) => names.includes(name)));
    const given = this.#values;
    this.#shownView = view;
    this.result = undefined;
    this.session.clear();
    for (const attribute of this.getAttributeNames()) this.#readAttribute(attribute);
    this.values = { ...this.#values, ...given };
  }

  protected override async scheduleUpdate(): Promise<void> {
    if (!this.hasUpdated) await ownTurn();
    super.scheduleUpdate();
  }

  protected override willUpdate(): void {
    const view = findView(this.view ?? "");
    if (view !== this.#shownView) this.#switchTo(view);
    if (!this.#isStale || !this.#isNear || !this.view) return;
    this.#isStale = false;
    const lacksFile = view?.parameters.some(({ name, required }) => required && !this.#values[name]);
    if (lacksFile) this.session.clear();
    else this.session.request(this.view, withFilesLoaded(this.#values));
  }

  protected override updated(): void {
    // The sentence never shrinks under a moving slider, which would shake everything below it.
    const summary = this.renderRoot.querySelector<HTMLElement>(".summary");
    if (summary && this.renderRoot.querySelector("[type=range]:focus"))
      summary.style.minHeight = `${summary.offsetHeight}px`;
    else summary?.style.removeProperty("min-height");
  }

  protected override render(): unknown {
    const { session } = this;
    const view = this.#shownView;
    if (!view) return session.error ? html`<p class="error" role="alert">${session.error.message}</p>` : nothing;
    return keyed(view, this.#renderView(view));
  }

  #renderView(view: View): TemplateResult {
    const { session } = this;
    const values = this.#values;
    const isDark = this.theme === "dark" || (this.theme !== "light" && this.#prefersDark.matches);
    const controls = chosenNames(this.controls ?? null);
    const parameters = shownParameters(view, values, controls, session.error?.parameter);
    const hasField = parameters.some((parameter) => parameter.name === session.error?.parameter);
    const display = {
      view: view.name,
      session,
      isDark,
      fields: parameters,
      figures: chosenNames(this.figures ?? null),
    };
    const loadExample = view.example ? () => this.#loadExample(view) : undefined;
    const form: Form = {
      view,
      parameters,
      values,
      session,
      loadExample,
      isWhole: controls === undefined,
      edit: (name, value) => this.#edit(name, value),
      replace: (values) => this.#replace(values),
    };
    const isIdle = !session.shown && !session.progress;
    const classes = {
      lab: true,
      dark: isDark,
      "for-data": isDataView(view) && (!isIdle || hasFiles(values)),
      "no-form": parameters.length === 0,
      "has-picture": this.childElementCount > 0,
    };
    return html`<div class=${classMap(classes)} part="lab">
      <p class="question" part="question">${view.question}</p>
      <div class="headline" aria-busy=${session.progress ? "true" : "false"}>
        ${renderProgress(session, () => (this.values = { ...values }))}
        ${session.error && !hasField ? html`<p class="error" role="alert">${renderMessage(session.error.message, parameters)}</p>` : nothing}
        ${isIdle && isDataView(view) ? renderInvitation(form) : renderHeadline(display)}
      </div>
      ${parameters.length > 0 ? renderForm(form) : nothing}
      <div class="details" part="details">${renderDetails(display)}</div>
    </div>
    <slot></slot>`;
  }
}
