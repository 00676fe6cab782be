// An exercise's Markdown as elements. No string is ever parsed as HTML, so a tag in it shows as typed.

import { html } from "lit";
import { Lexer, type MarkedToken, type Token } from "marked";

function render(tokens: Token[]): unknown[] {
  return (tokens as MarkedToken[]).map((token) => {
    switch (token.type) {
      case "paragraph":
        return html`<p>${render(token.tokens)}</p>`;
      case "strong":
        return html`<strong>${render(token.tokens)}</strong>`;
      case "em":
        return html`<em>${render(token.tokens)}</em>`;
      case "codespan":
        return html`<code>${token.text}</code>`;
      case "list": {
        const items = token.items.map((item) => html`<li>${render(item.tokens)}</li>`);
        return token.ordered ? html`<ol start=${token.start}>${items}</ol>` : html`<ul>${items}</ul>`;
      }
      case "link":
        return /^https?:\/\//i.test(token.href)
          ? html`<a href=${token.href} target="_blank" rel="noreferrer">${render(token.tokens)}</a>`
          : token.raw;
      case "text":
        return token.tokens ? render(token.tokens) : token.raw;
      case "escape":
        return token.text;
      default:
        return token.raw;
    }
  });
}

export function paragraphs(markdown: string): unknown {
  return render(Lexer.lex(markdown));
}

export function phrase(markdown: string): unknown {
  return render(Lexer.lexInline(markdown));
}
