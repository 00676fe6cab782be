// What is kept between visits. Where storage is refused, as in a sandboxed frame, it lasts for this one.

const unstored = new Map<string, string>();

export function stored(key: string): string | undefined {
  try {
    return unstored.get(key) ?? localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function store(key: string, text: string): void {
  try {
    localStorage.setItem(key, text);
    unstored.delete(key);
  } catch {
    unstored.set(key, text);
  }
}

export function survivesReload(): boolean {
  return unstored.size === 0;
}
