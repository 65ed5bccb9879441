import { expect, type Playground, test } from "./support/playground";

async function expectXLit(playground: Playground): Promise<void> {
  await expect(playground.lit("Source")).toHaveText("x");
  await expect(playground.lit("Grammar")).toHaveText(["id", "id"]);
  await expect(playground.lit("Tokens")).toHaveText("xid");
  await expect(playground.lit("Parse tree")).toHaveText("x");
  await expect(playground.lit("AST")).toContainText("IdExp x");
}

const places = {
  Source: (it: Playground) => it.editor().getByText("x", { exact: true }),
  Grammar: (it: Playground) => it.editor("Grammar").getByText("id", { exact: true }).first(),
  Tokens: (it: Playground) => it.tokens.getByText("x"),
  "Parse tree": (it: Playground) => it.nodes("Parse tree", "x, id"),
  AST: (it: Playground) => it.nodes("AST", /IdExp x/),
};

for (const [pane, place] of Object.entries(places)) {
  test(`pointing in ${pane} lights all views, and a click makes it stay`, async ({
    playground,
    page,
  }) => {
    await playground.open();
    const leave = () => page.getByRole("heading", { name: "Parsescope" }).hover();
    await place(playground).hover();
    await expectXLit(playground);
    await leave();
    await expect(playground.lit("Tokens")).toContainText("2.5");
    await place(playground).click();
    await leave();
    await expect(playground.pane("Tokens")).toContainText("id at 1:6");
    await expectXLit(playground);
  });
}

test("the caret and a selected range light what they touch", async ({ playground, page }) => {
  await playground.open();
  await playground.editor().press("Home");
  for (let step = 0; step < 5; step++) await page.keyboard.press("ArrowRight");
  await expectXLit(playground);
  for (let step = 0; step < 7; step++) await page.keyboard.press("Shift+ArrowRight");
  await expect(playground.lit("Parse tree")).toHaveText("exp");
  await expect(playground.lit("AST")).toContainText("Plus");
});

test("a rule lights its text, and its name in the grammar all its uses", async ({ playground }) => {
  await playground.open("lang=expr&source=1+2*3");
  await playground.nodes("Parse tree", "term").last().click();
  await expect(playground.lit("Source")).toHaveText("2*3");
  await expect(playground.lit("Tokens")).toHaveCount(3);
  await expect(playground.lit("AST")).toContainText("Times");
  await playground.editor("Grammar").getByText("int", { exact: true }).last().click();
  await expect(playground.lit("Source")).toHaveText(["1", "2", "3"]);
  await expect(playground.lit("Parse tree")).toHaveText(["1", "2", "3"]);
});
