/** What makes riffle.js an anywidget, for MyST. It must be one file, since MyST moves and renames it. */
export const WIDGET_SUFFIX = `
export default {
  render({ model, el }) {
    const lab = document.createElement("riffle-lab");
    for (const [name, value] of Object.entries(model.get("attributes"))) lab.setAttribute(name, value);
    el.append(lab);
    return () => lab.remove();
  },
};
`;
