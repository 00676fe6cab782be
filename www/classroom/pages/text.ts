// An exercise's Markdown as elements. No string is ever parsed as HTML, so a tag in it shows as typed.

import { html } from "lit";
import { Lexer, type MarkedToken, type Token } from "marked";

const MOST_DEPTH = 20;

function render(tokens: Token[], depth: number): unknown[] {
  const inner = (tokens: Token[]): unknown[] => render(tokens, depth + 1);
  return (tokens as MarkedToken[]).map((token) => {
    if (depth > MOST_DEPTH) return token.raw;
    switch (token.type) {
      case "paragraph":
        return html`<p>${inner(token.tokens)}</p>`;
      case "strong":
        return html`<strong>${inner(token.tokens)}</strong>`;
      case "em":
        return html`<em>${inner(token.tokens)}</em>`;
      case "codespan":
        return html`<code>${token.text}</code>`;
      case "list": {
        const items = token.items.map((item) => html`<li>${inner(item.tokens)}</li>`);
        return token.ordered ? html`<ol start=${token.start}>${items}</ol>` : html`<ul>${items}</ul>`;
      }
      case "link":
        return /^https?:\/\//i.test(token.href)
          ? html`<a href=${token.href} target="_blank" rel="noreferrer">${inner(token.tokens)}</a>`
          : token.raw;
      case "text":
        return token.tokens ? inner(token.tokens) : token.raw;
      case "escape":
        return token.text;
      default:
        return token.raw;
    }
  });
}

function renderWith(lex: (markdown: string) => Token[], markdown: string): unknown {
  try {
    return render(lex(markdown), 0);
  } catch {
    // Thousands of nested lists or quotes overflow the lexer's stack.
    return markdown;
  }
}

export function paragraphs(markdown: string): unknown {
  return renderWith(Lexer.lex, markdown);
}

export function phrase(markdown: string): unknown {
  return renderWith(Lexer.lexInline, markdown);
}
