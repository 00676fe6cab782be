// Addresses within the site: #/exclusion?v=1&designs=8x5,4x10

import { settings } from "../engine/catalogue.ts";
import type { Values, View } from "../engine/types.ts";

export const LINK_VERSION = "1";

export interface Route {
  /** The steps of the path; none for the home page. */
  path: string[];
  /** Always text, so that a link can never make the page fetch anything. */
  values: Record<string, string>;
  isFromLaterRelease: boolean;
}

export function readRoute(hash: string): Route {
  const [, path = "", query = ""] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const { v = LINK_VERSION, ...values } = Object.fromEntries(new URLSearchParams(query));
  return { path: path.split("/").filter(Boolean), values, isFromLaterRelease: v !== LINK_VERSION };
}

export function query(pairs: [name: string, text: string][]): string {
  return new URLSearchParams([["v", LINK_VERSION], ...pairs]).toString().replaceAll("%2C", ",");
}

export function viewHash(view: View, values: Values): string {
  return `#/${view.name}?${query(settings(view, values))}`;
}

export function absolute(hash: string): string {
  return location.href.replace(/#.*/s, "") + hash;
}
