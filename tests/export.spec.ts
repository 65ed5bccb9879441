import { readFile } from "node:fs/promises";
import { expectAccessible } from "./support/axe";
import { expect, type Playground, program, test } from "./support/playground";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

async function exporting(playground: Playground, pane: string) {
  const { page } = playground;
  await playground
    .pane(pane)
    .getByRole("button", { name: `${pane} menu` })
    .click();
  await page.getByRole("button", { name: "Export…" }).click();
  const dialog = page.getByRole("dialog", { name: "Export" });
  return {
    dialog,
    choose: (name: string) => dialog.getByRole("radio", { name, exact: true }).check(),
    async copy() {
      await dialog.getByRole("button", { name: "Copy" }).click();
      await expect(dialog).toContainText("Copied.");
    },
    async save() {
      const started = page.waitForEvent("download");
      await dialog.getByRole("button", { name: "Save" }).click();
      const download = await started;
      const bytes = await readFile(await download.path());
      return { name: download.suggestedFilename(), bytes, text: bytes.toString() };
    },
  };
}

test("a folded tree is exported whole, with its repair", async ({ playground }) => {
  await playground.open("example=simplec");
  await playground.paste(program(8).replace("step0(3);", "step0(3)"));
  const { choose, save } = await exporting(playground, "Parse tree");
  const svg = await save();
  expect(svg.name).toBe("parse-tree.svg");
  expect(svg.text.match(/>while</g)).toHaveLength(8);
  expect(svg.text).toContain("Not in the language: this is the tree for");
  await choose("TikZ");
  expect((await save()).text).toContain("(inserted)");
});

test("a PNG is the SVG at twice the size, saved or copied", async ({ playground, page }) => {
  await playground.open();
  const { choose, save, copy } = await exporting(playground, "AST");
  const width = Number(/width="(\d+)"/.exec((await save()).text)?.[1]);
  await choose("PNG");
  const { bytes } = await save();
  expect([bytes.toString("latin1", 1, 4), bytes.readUInt32BE(16)]).toEqual(["PNG", 2 * width]);
  await copy();
  const types = await page.evaluate(async () => (await navigator.clipboard.read())[0]?.types);
  expect(types).toEqual(["image/png"]);
});

test("the copy for Word is a table whose text stays text", async ({ playground, page }) => {
  await playground.open({ grammar: `S -> "<script>" "=1+1" "+"`, source: "<script> =1+1 +" });
  await (await exporting(playground, "Tokens")).copy();
  const { cells, plain } = await page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    const read = async (type: string) => (await (await item?.getType(type))?.text()) ?? "";
    const html = new DOMParser().parseFromString(await read("text/html"), "text/html");
    const cells = [...html.querySelectorAll("td:nth-child(2)")].map((cell) => cell.textContent);
    return { cells, plain: await read("text/plain") };
  });
  expect(cells).toEqual(["<script>", "=1+1", "+"]);
  expect(plain).toContain("\t'=1+1\t");
});

test("a board offers each of its figures in the formats that apply", async ({ playground }) => {
  await playground.open("example=abb");
  const { dialog, choose, save } = await exporting(playground, "DFA");
  const formats = dialog.getByRole("group", { name: "Format" }).locator("label");
  await expect(formats).toHaveText(["SVG", "PNG", "TikZ", "DOT"]);
  await choose("Transition table");
  await choose("CSV");
  expect((await save()).text).toContain("→ A,B,C,");
});

test("the first screen's table has its diagram and its walk", async ({ playground }) => {
  await playground.open();
  const { dialog } = await exporting(playground, "Transition table");
  const choices = dialog.getByRole("group", { name: "What" }).locator("label");
  await expect(choices).toHaveText(["DFA diagram", "Transition table", "Walk", "All the tables"]);
});

test("an outdated view is not exported", async ({ playground }) => {
  await playground.open({ grammar: "S -> a S | a", source: "a a" });
  await playground.paste("S -> a S | '", "Grammar");
  const { dialog } = await exporting(playground, "Parse tree");
  await expect(dialog.getByRole("alert")).toContainText("out of date");
  await expect(dialog.getByRole("button", { name: "Save" })).toHaveCount(0);
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`the dialog works by keyboard, in the ${colorScheme} theme`, async ({
    playground,
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await playground.open();
    const { dialog } = await exporting(playground, "Parse tree");
    await expect(dialog.getByRole("img")).toBeVisible();
    await expectAccessible(page);
    await dialog.getByRole("radio", { name: "SVG" }).focus();
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    await expect(dialog.getByRole("group", { name: "Preview" })).toContainText("\\begin{forest}");
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    await expect(page.getByRole("button", { name: "Parse tree menu" })).toBeFocused();
  });
}
