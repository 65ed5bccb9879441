import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { expect, test } from "./support/playground";
import { Regular } from "./support/regular";

test.use({ viewport: { width: 1024, height: 768 } });

const bar = (page: Page) => page.getByRole("banner", { name: "Present mode" });
const button = (page: Page, name: string) => bar(page).getByRole("button", { name, exact: true });

async function press(page: Page, key: string, times = 1): Promise<void> {
  for (let count = 0; count < times; count++) await page.keyboard.press(key);
}

test("the chosen panes fill a projector in large type, and a clicker walks the table", async ({
  playground,
  page,
}) => {
  await playground.open();
  await page.getByRole("button", { name: "Present" }).click();
  await expect(playground.pane("Grammar")).toBeHidden();
  const heading = await playground.pane("AST").getByRole("heading").boundingBox();
  expect(heading?.height).toBeGreaterThan(30);
  const tree = await playground.pane("Parse tree").boundingBox();
  expect((tree?.y ?? 0) + (tree?.height ?? 0)).toBeCloseTo(763, -1);

  await button(page, "Panes").click();
  await bar(page).getByLabel("Transition table", { exact: true }).check();
  await press(page, "Escape");
  const table = playground.pane("Transition table");
  await expect(table).toContainText("of 3");
  await press(page, "ArrowRight");
  await expect(table).toContainText("step 0 of 3");
  await press(page, "PageDown", 4);
  await expect(bar(page)).toContainText("Types and constants");
  await expect(table).toContainText("step 0 of 1");
  await press(page, "PageUp");
  await expect(table).toContainText("step 3 of 3");
  await press(page, "Escape");
  await expect(playground.pane("Grammar")).toBeVisible();
  await expect(page).toHaveURL(/#example=arithmetic$/);
});

test("a construction starts at its beginning, then the string is run, and a reload stays there", async ({
  playground,
  page,
}) => {
  await playground.open("example=abb&present");
  await expect(playground.pane("DFA")).toContainText("step 0 of 11");
  await press(page, "PageDown", 3);
  await expect(playground.pane("DFA")).toContainText("step 3 of 11");
  await page.reload();
  await expect(playground.pane("DFA")).toContainText("step 3 of 11");
  await press(page, "PageDown", 9);
  await expect(playground.pane("Test string")).toContainText("step 0 of 5");
  await press(page, "PageDown", 6);
  await expect(playground.pane("NFA")).toContainText("step 0 of");
  await expect(page).toHaveURL(/#example=zero-or-eleven&present$/);
});

test("a clicker steps a lesson's driver, and then stays at the end", async ({
  playground,
  page,
}) => {
  await playground.open("lesson=scanning&step=23&present");
  await expect(playground.pane("Code")).toContainText("state = S0");
  await press(page, "PageDown", 9);
  await expect(playground.pane("Code")).toContainText("token_value = x2");
});

test("in an editor, arrows and letters are the editor's, and the clicker still works", async ({
  playground,
  page,
}) => {
  await playground.open("example=abb&present");
  await playground.type("ab", "Definition");
  await press(page, "ArrowLeft");
  await page.keyboard.type(".b");
  await expect(playground.editor("Definition")).toHaveText("a.bb");
  await press(page, "PageDown");
  await expect(playground.pane("DFA")).toContainText("step 0 of");
  await press(page, "b");
  await expect(button(page, "Show the screen again")).toBeVisible();
  await press(page, "PageDown");
  await expect(button(page, "Show the screen again")).toBeHidden();
  await expect(playground.pane("DFA")).toContainText("step 0 of");
  await expect(playground.editor("Definition")).toHaveText("a.bb");
});

test("live coding is neither lost nor saved over the lecturer's document", async ({
  playground,
  page,
}) => {
  await playground.open("lang=mini&source=x");
  await playground.paste("mine := 1");
  await page.getByRole("button", { name: "Present" }).click();
  await expect(bar(page)).toBeVisible();
  await playground.paste("live := 2");
  await page.reload();
  await expect(playground.editor()).toHaveText("live := 2");
  await button(page, "Reset").click();
  await expect(playground.editor()).toHaveText("mine := 1");
  await button(page, "Leave").click();
  await playground.paste("mine := 3");
  await page.getByRole("button", { name: "New", exact: true }).click();
  await expect(page.locator(".documents code")).toHaveText(["mine := 3", "live := 2"]);
});

test("a covered view gives nothing away until the next press", async ({ playground, page }) => {
  await playground.open("example=a-star-or-b&present&panes=definition,test,language&cover");
  await expect(playground.pane("Language")).toContainText("Guess first");
  const read = () => page.getByRole("main").ariaSnapshot();
  expect(await read()).not.toMatch(/accept|reject|infinite|aaaa/i);
  await expectAccessible(page);
  await press(page, "PageDown");
  await expect.poll(read).toMatch(/infinite/);
  await press(page, "PageDown");
  await expect(playground.editor("Definition")).toContainText("ab*");
  await expect(playground.pane("Language")).toContainText("Guess first");
});

test("pointing, dragging and menus land right when the page is scaled", async ({
  playground,
  page,
}) => {
  await playground.open("example=arithmetic&present");
  await page.mouse.click(...(await playground.word("Source", "3", "x")));
  await expect(playground.lit("AST")).toContainText(["x"]);
  const opener = playground.pane("AST").getByRole("button", { name: "AST menu" });
  await opener.click();
  const [from, panel] = [await opener.boundingBox(), await page.locator(".panel").boundingBox()];
  expect((panel?.y ?? 0) - (from?.y ?? 0) - (from?.height ?? 0)).toBeCloseTo(11, -1);
  await expect(page.locator(".panel")).toBeInViewport({ ratio: 1 });

  await playground.open("example=integer-automaton&present&panes=stage");
  const regular = new Regular(playground);
  const gap = async () => {
    const [start, end] = [
      await regular.place("Automaton", /S0/),
      await regular.place("Automaton", /S1/),
    ];
    return end[1] - start[1];
  };
  const [[x, y], before] = [await regular.place("Automaton", /S1/), await gap()];
  await regular.drag([x, y], [x, y + 60]);
  expect(Math.abs((await gap()) - before - 60)).toBeLessThan(15);
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`Present mode is accessible in the ${colorScheme} theme`, async ({ playground, page }) => {
    await page.emulateMedia({ colorScheme });
    await playground.open("lesson=abstract-syntax&step=9&present");
    await button(page, "Panes").click();
    await expectAccessible(page);
  });
}
