import type { Locator } from "@playwright/test";
import { expect, type Playground, type Point } from "./playground";

/** The Regex & automata workspace. */
export class Regular {
  constructor(readonly playground: Playground) {}

  async stage(name: string): Promise<void> {
    const tab = this.playground.root.getByRole("tab", { name, exact: true });
    await tab.click();
    await expect(tab).toHaveAttribute("aria-selected", "true");
  }

  get status(): Locator {
    return this.playground.pane("Test string").getByRole("status");
  }

  sentence(pane: string): Locator {
    return this.playground.pane(pane).locator(".sentence");
  }

  /** A state or an edge of a pane's diagram. */
  part(pane: string, name: string | RegExp): Locator {
    return this.playground
      .pane(pane)
      .getByRole("listbox")
      .getByRole("option", { name, exact: true });
  }

  litStates(pane: string): Locator {
    return this.playground.pane(pane).locator(".state.lit > text:not(.caption)");
  }

  button(pane: string, name: string): Locator {
    return this.playground.pane(pane).getByRole("button", { name, exact: true });
  }

  /** The rows of a pane's first table, with a space between cells. */
  async expectTable(pane: string, rows: string[]): Promise<void> {
    const lines = this.playground.pane(pane).getByRole("grid").first().getByRole("row");
    const read = () =>
      lines.evaluateAll((all) =>
        all.map((row) =>
          Array.from(row.children, (cell) => cell.textContent)
            .join(" ")
            .trim(),
        ),
      );
    await expect.poll(read).toEqual(rows);
  }

  async expectDefinition(lines: string[]): Promise<void> {
    const written = this.playground.editor("Definition").locator(".cm-line");
    const read = async () => (await written.allTextContents()).filter(Boolean);
    await expect.poll(read).toEqual(lines);
    await this.playground.settled();
  }

  /** Where on the page a state's centre, or its dot, is. */
  async place(pane: string, state: string | RegExp, shape = "circle"): Promise<Point> {
    const box = await this.part(pane, state).locator(shape).first().boundingBox();
    if (!box) throw new Error(`${state} is not drawn`);
    return [box.x + box.width / 2, box.y + box.height / 2];
  }

  async drag(from: Point, to: Point): Promise<void> {
    const { mouse } = this.playground.page;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to, { steps: 4 });
    await mouse.up();
    await this.playground.settled();
  }
}
