// CodeMirror, set up for a few lines of Python. `editor.py` bundles this for the site.
import * as commands from "@codemirror/commands";
import * as language from "@codemirror/language";
import { EditorState, countColumn } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { parser } from "@lezer/python";

const INDENT = 4;

const colour = (name, ...tag) => ({ tag, color: `var(--code-${name})` });
const COLOURS = language.HighlightStyle.define([
  colour("keyword", tags.keyword, tags.bool),
  colour("name", tags.function(tags.variableName), tags.function(tags.propertyName)),
  colour("string", tags.string),
  colour("number", tags.number),
  colour("comment", tags.comment),
]);

const indentOf = (text) => countColumn(text.match(/^\s*/)[0], INDENT);

/** A new line starts under the one before it, or one step further in if that opened something. */
const indentation = language.indentService.of(({ state }, position) => {
  const before = state.sliceDoc(state.doc.lineAt(position).from, position);
  return indentOf(before) + (/^[^#]*[:([{]\s*(#.*)?$/.test(before) ? INDENT : 0);
});

/** Tell the style sheet each line's indentation. */
const hanging = EditorView.decorations.compute(["doc"], ({ doc }) =>
  Decoration.set(
    Array.from({ length: doc.lines }, (_, index) => {
      const { from, text } = doc.line(index + 1);
      return Decoration.line({ attributes: { style: `--indent: ${indentOf(text)}` } }).range(from);
    }),
  ),
);

/** Tab indents only after a click or an edit, so that tabbing through the page never sticks. */
function tabKey() {
  let editing = false;
  const set = (value) => () => void (editing = value);
  const whileEditing = (command) => (view) => editing && command(view);
  return [
    EditorView.domEventObservers({ click: set(true), blur: set(false) }),
    EditorView.updateListener.of(({ docChanged, view }) => {
      if (docChanged) editing = view.hasFocus;
    }),
    keymap.of([
      { key: "Escape", run: set(false) },
      { key: "Tab", run: whileEditing(commands.indentMore) },
      { key: "Shift-Tab", run: whileEditing(commands.indentLess) },
    ]),
  ];
}

/** Put an editor in `parent`. Its text box gets `attributes`. */
export function open(parent, { code, selection, attributes, onEdit, onRun }) {
  const run = () => (onRun(), true);
  const extensions = [
    keymap.of(["Ctrl-Enter", "Meta-Enter", "Shift-Enter"].map((key) => ({ key, run }))),
    tabKey(),
    keymap.of([...commands.defaultKeymap, ...commands.historyKeymap]),
    commands.history(),
    language.LRLanguage.define({ parser, languageData: { commentTokens: { line: "#" } } }),
    language.syntaxHighlighting(COLOURS),
    language.bracketMatching(),
    language.indentUnit.of(" ".repeat(INDENT)),
    indentation,
    lineNumbers(),
    hanging,
    EditorView.lineWrapping,
    EditorView.contentAttributes.of(attributes),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) onEdit(state.doc.toString());
    }),
  ];
  const view = new EditorView({ parent, doc: code, selection, extensions });
  return {
    focus: () => view.focus(),
    /** Show other code. The history goes, or Undo could write over what another tab stored. */
    show: (doc) => view.setState(EditorState.create({ doc, extensions })),
    /** Would Undo take back code that is the newest there has been? */
    atNewest: () => commands.undoDepth(view.state) > 0 && !commands.redoDepth(view.state),
    Undo: () => commands.undo(view),
    Redo: () => commands.redo(view),
    Indent: () => commands.indentMore(view),
    Outdent: () => commands.indentLess(view),
  };
}
