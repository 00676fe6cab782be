import { test } from "node:test";
import { launchFirefox } from "../../scripts/browser.mjs";
import { offline } from "../browser/harness.mjs";
import { classroom, frozen } from "./classroom.mjs";
import { play, signIn, viewsDrawn } from "./student.mjs";

const firefox = await launchFirefox();
const skip = !firefox && "Firefox is not installed";

test("in Firefox, a student works and reloads, and a teacher drops a hand-in", { skip }, async (t) => {
  t.after(() => firefox.close());
  const [page, [exercise]] = [await firefox.newPage(), classroom.builtIn()];
  const link = offline + frozen("class-link.txt").trim();
  await page.goto(link.replace("?", `/exercise/${exercise.id}?`));
  await signIn(page, "Ana");
  await play(page, new classroom.Variant(exercise, "Ana"), exercise.steps);
  await viewsDrawn(page);
  await page.reload();
  await page.getByText("You scored 4 of 4").waitFor();

  await page.evaluate((link) => location.assign(link), link.replace("?", "/mark?"));
  await page.locator(".intake .drop-zone").evaluate((zone, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "hand-in.json"));
    zone.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, frozen("hand-in.json"));
  await page.getByRole("row", { name: /^S 1024 Sam Example 3.0 5.0/ }).waitFor();
});
