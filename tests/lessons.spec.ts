import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { expect, test } from "./support/playground";

const lesson = (page: Page) => page.getByRole("complementary", { name: "Lesson" });
const button = (page: Page, name: string) =>
  lesson(page).getByRole("button", { name, exact: true });

const OWN = `# Week 3

## Pairs

<img src="https://example.com/a.png" onerror="alert(1)">

![a cat](https://example.com/cat.png), [no link](javascript:alert(1)), [onward](#no-pairs)

~~~grammar
S -> a S b | eps
~~~

~~~source
aabb
~~~

## No pairs

~~~source
ba
~~~
`;

async function openFile(page: Page, text: string): Promise<void> {
  await page.getByRole("button", { name: "New", exact: true }).click();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: /Open a file/ }).click();
  const file = { name: "week3.md", mimeType: "text/markdown", buffer: Buffer.from(text) };
  await (await chooser).setFiles(file);
}

test("a lesson keeps each step's edits through Back and a reload, until Reset", async ({
  playground,
  page,
}) => {
  await playground.open();
  await page.getByRole("button", { name: /^Examples/ }).click();
  await page.getByRole("button", { name: /Abstract syntax.*Mooly Sagiv/ }).click();
  await expect(playground.editor()).toHaveText("1 + 2");
  await playground.paste("1 + 2 + 3");
  await button(page, "Next").click();
  await expect(playground.editor()).toContainText("struct");
  await expect(page).toHaveURL(/#lesson=abstract-syntax&step=2$/);
  await page.reload();
  await button(page, "Back").click();
  await expect(playground.editor()).toHaveText("1 + 2 + 3");
  await button(page, "Reset").click();
  await expect(playground.editor()).toHaveText("1 + 2");
  await button(page, "Close the lesson").click();
  await expect(playground.pane("Tokens")).toBeVisible();
});

test("a step covers the tree, the verdict and the messages", async ({ playground, page }) => {
  await playground.open("lesson=semantic-actions&step=9");
  expect(await page.getByRole("main").ariaSnapshot()).not.toMatch(/Rejected|Error/);
  await page.getByRole("button", { name: "Reveal everything" }).click();
  await expect(playground.status).toContainText("4 errors");
  await playground.open("lesson=abstract-syntax&step=5");
  await expect(playground.nodes("Parse tree")).toHaveCount(0);
  await page.getByRole("button", { name: "Reveal Parse tree" }).click();
  await expect(playground.nodes("Parse tree").first()).toBeVisible();
});

test("a lecturer's own lesson stays text, and travels in its link", async ({
  playground,
  page,
}) => {
  await playground.open();
  await openFile(page, OWN);
  await expect(lesson(page)).toContainText('<img src="https://example.com/a.png"');
  await expect(lesson(page).locator("img, a")).toHaveCount(0);
  await expect(playground.status).toContainText("Accepted");
  await button(page, "onward").click();
  await expect(playground.status).toContainText("Rejected");
  const link = new URL(page.url()).hash.slice(1);
  await page.evaluate(() => sessionStorage.clear());
  await playground.open(link);
  await expect(lesson(page).getByRole("heading")).toHaveText("No pairs");
  await playground.open(link.slice(0, 60));
  await expect(playground.notice).toContainText("cut short");
});

test("a faulty lesson names its line, and leaves the document open", async ({
  playground,
  page,
}) => {
  await playground.open();
  await openFile(page, OWN.replace("~~~grammar", "~~~grammer"));
  await expect(playground.notice).toContainText("In line 9 of the lesson");
  await expect(playground.editor()).toContainText("2.5");
});

test("the gallery finds an example of the other workspace", async ({ playground, page }) => {
  await playground.open();
  await page.getByRole("button", { name: /^Examples/ }).click();
  await page.getByRole("button", { name: "Classic grammars" }).click();
  const gallery = page.getByRole("dialog", { name: "Gallery" });
  await expect(gallery.getByRole("heading", { level: 3 })).toHaveText("Classic grammars");
  await gallery.getByRole("searchbox").fill("zhang longest");
  await expect(gallery.getByRole("heading", { level: 3 })).toContainText("Zheng Zhang");
  await gallery.getByRole("listitem").getByRole("button").click();
  await expect(playground.editor("Test string")).toContainText("if a <= b");
});

for (const [colorScheme, width, height] of [
  ["light", 1366, 768],
  ["dark", 390, 844],
] as const) {
  test(`a lesson and the gallery are accessible, ${width} px wide`, async ({
    playground,
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height });
    await playground.open("lesson=scanning&step=4");
    await expect(button(page, "Next")).toBeInViewport({ ratio: 1 });
    await playground.pane("Language").scrollIntoViewIfNeeded();
    await expect(playground.pane("Language")).toBeInViewport({ ratio: 0.99 });
    await expectAccessible(page);
    await page.getByRole("button", { name: /^Examples/ }).click();
    await page.getByRole("button", { name: "All examples…" }).click();
    await expectAccessible(page);
  });
}
