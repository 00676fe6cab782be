// The reader's choice of light or dark. Storage throws in a sandboxed frame, and is then done without.

export type Theme = "light" | "dark" | "auto";

const KEY = "riffle-theme";

function stored(): Theme {
  try {
    const theme = localStorage.getItem(KEY);
    return theme === "light" || theme === "dark" ? theme : "auto";
  } catch {
    return "auto";
  }
}

let theme = stored();

export function currentTheme(): Theme {
  return theme;
}

export function toggleTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (theme === "auto" ? system : theme) === "dark" ? "light" : "dark";
  theme = next === system ? "auto" : next;
  try {
    localStorage.setItem(KEY, theme);
  } catch {
    // The choice then lasts for this visit.
  }
}
