// The reader's choice of light or dark.

import { store, stored } from "./storage.ts";

const KEY = "riffle-theme";

export function currentTheme(): "light" | "dark" | "auto" {
  const theme = stored(KEY);
  return theme === "light" || theme === "dark" ? theme : "auto";
}

export function toggleTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = system === "dark" ? "light" : "dark";
  store(KEY, currentTheme() === other ? "auto" : other);
}
