// CodeMirror's standard keys, less those that know of indentation, which bring a parser library along.
// The browser's own editing will not do: it deletes all the lines that are not drawn as one.

import * as commands from "@codemirror/commands";
import { findClusterBreak } from "@codemirror/state";
import type { Command, KeyBinding } from "@codemirror/view";

function move(key: string, run: Command, shift: Command, mac = key): KeyBinding {
  return { key, mac, run, shift, preventDefault: true };
}

function deleteCharacter(isForward: boolean): Command {
  return ({ state, dispatch }) => {
    const { anchor, head, empty } = state.selection.main;
    const line = state.doc.lineAt(head);
    const inLine = line.from + findClusterBreak(line.text, head - line.from, isForward);
    const next = inLine === head ? head + (isForward ? 1 : -1) : inLine;
    const other = empty ? Math.max(0, Math.min(next, state.doc.length)) : anchor;
    const [from, to] = [Math.min(head, other), Math.max(head, other)];
    const userEvent = isForward ? "delete.forward" : "delete.backward";
    dispatch({
      changes: { from, to },
      selection: { anchor: from },
      scrollIntoView: true,
      userEvent,
    });
    return true;
  };
}

const [deleteBackward, deleteForward] = [deleteCharacter(false), deleteCharacter(true)];

export const keys: KeyBinding[] = [
  move("ArrowLeft", commands.cursorCharLeft, commands.selectCharLeft),
  move("ArrowRight", commands.cursorCharRight, commands.selectCharRight),
  move("ArrowUp", commands.cursorLineUp, commands.selectLineUp),
  move("ArrowDown", commands.cursorLineDown, commands.selectLineDown),
  move("Mod-ArrowLeft", commands.cursorGroupLeft, commands.selectGroupLeft, "Alt-ArrowLeft"),
  move("Mod-ArrowRight", commands.cursorGroupRight, commands.selectGroupRight, "Alt-ArrowRight"),
  move("PageUp", commands.cursorPageUp, commands.selectPageUp),
  move("PageDown", commands.cursorPageDown, commands.selectPageDown),
  move("Home", commands.cursorLineBoundaryBackward, commands.selectLineBoundaryBackward),
  move("End", commands.cursorLineBoundaryForward, commands.selectLineBoundaryForward),
  move("Mod-Home", commands.cursorDocStart, commands.selectDocStart, "Cmd-ArrowUp"),
  move("Mod-End", commands.cursorDocEnd, commands.selectDocEnd, "Cmd-ArrowDown"),
  {
    mac: "Cmd-ArrowLeft",
    run: commands.cursorLineBoundaryLeft,
    shift: commands.selectLineBoundaryLeft,
  },
  {
    mac: "Cmd-ArrowRight",
    run: commands.cursorLineBoundaryRight,
    shift: commands.selectLineBoundaryRight,
  },
  {
    key: "Backspace",
    run: deleteBackward,
    shift: deleteBackward,
    preventDefault: true,
  },
  { key: "Delete", run: deleteForward, preventDefault: true },
  {
    key: "Mod-Backspace",
    mac: "Alt-Backspace",
    run: commands.deleteGroupBackward,
    preventDefault: true,
  },
  { key: "Mod-Delete", mac: "Alt-Delete", run: commands.deleteGroupForward, preventDefault: true },
  { mac: "Cmd-Backspace", run: commands.deleteLineBoundaryBackward, preventDefault: true },
  { mac: "Cmd-Delete", run: commands.deleteLineBoundaryForward, preventDefault: true },
  { mac: "Ctrl-h", run: deleteBackward, preventDefault: true },
  { mac: "Ctrl-d", run: deleteForward, preventDefault: true },
  { mac: "Ctrl-k", run: commands.deleteToLineEnd, preventDefault: true },
  { key: "Enter", run: commands.insertNewlineKeepIndent, shift: commands.insertNewlineKeepIndent },
  { key: "Mod-a", run: commands.selectAll },
  ...commands.historyKeymap,
];
