import { expect, test } from "@playwright/test";
import { row } from "./verdict.mjs";

const lap = (name: string, warm: number, answer = 7) => ({ name, first: warm, warm, answer });
const judged = (own: object, ...peers: object[]) =>
  row({ title: "Scan", goal: 4 }, 7, [own, ...peers]);

test("the benchmark's goal is a ratio to the fastest peer that finished", () => {
  const peers = [lap("stuck", Infinity), lap("slow", 900), lap("quick", 40)];
  expect(judged(lap("ours", 10), ...peers)).toBe(
    "| Scan | 10 (10) | quick 40 (40); slow 900 (900); stuck timed out | 4× | 4×: met |",
  );
  expect(judged(lap("ours", 11), ...peers)).toContain("| 3.64× | 4×: missed |");
  expect(judged(lap("ours", Infinity), ...peers)).toContain("4×: missed |");
  expect(judged(lap("ours", 10), lap("stuck", Infinity))).toContain("| over 2,000× | 4×: met |");
});

test("the benchmark's goal is a time where a peer takes under a millisecond", () => {
  expect(judged(lap("ours", 1.9), lap("peer", 0.9))).toContain("2 ms: met |");
  expect(judged(lap("ours", 2.1), lap("peer", 0.9))).toContain("2 ms: missed |");
});

test("a wrong answer fails the benchmark", () => {
  expect(() => judged(lap("ours", 1, 8), lap("peer", 9))).toThrow("ours answers 8, and not 7");
  expect(() => judged(lap("ours", 1), lap("peer", 9, 6))).toThrow("peer answers 6, and not 7");
});
