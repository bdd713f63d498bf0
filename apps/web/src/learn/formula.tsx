import { h, type VNode } from "preact";

const TOKEN = /"[^"]*"|\\[a-z]+|\d+(?:\.\d+)?|\S/gu;

function element(tag: string, attributes: object, ...children: (VNode | string)[]): VNode {
  return h(tag, attributes, ...children) as VNode;
}

/** Takes one symbol, command or group from the front of the tokens. */
function atom(tokens: string[]): VNode {
  const token = tokens.shift() ?? "";
  if (token === "{") return row(tokens);
  if (token === "\\frac") return element("mfrac", {}, atom(tokens), atom(tokens));
  if (token === "\\sqrt") return element("msqrt", {}, atom(tokens));
  if (token === "\\hat" || token === "\\bar")
    return element("mover", { accent: "true" }, atom(tokens), element("mo", {}, token === "\\hat" ? "ˆ" : "¯"));
  if (token[0] === "\\") return element("mo", { lspace: "0.17em", rspace: "0.17em" }, token.slice(1));
  if (token[0] === '"') return element("mtext", {}, token.slice(1, -1).replaceAll(" ", "\u00a0"));
  if (/\d/.test(token)) return element("mn", {}, token);
  if (/\p{L}/u.test(token)) return element("mi", {}, token);
  return element("mo", { stretchy: String("[]".includes(token)) }, token);
}

/** Takes atoms, with their scripts, up to the end of the group. */
function row(tokens: string[]): VNode {
  const script = (mark: string): VNode[] => (tokens[0] === mark && tokens.shift() ? [atom(tokens)] : []);
  const items: VNode[] = [];
  while (tokens.length > 0 && tokens[0] !== "}") {
    const [base, below, above] = [atom(tokens), script("_"), script("^")];
    const scripts = "sub".repeat(below.length) + "sup".repeat(above.length);
    items.push(scripts ? element(`m${scripts}`, {}, base, ...below, ...above) : base);
  }
  tokens.shift();
  return element("mrow", {}, ...items);
}

/** MathML from a notation like TeX's: {groups}, _ and ^, \frac, \sqrt, \hat, \bar, names such as \log, and "text". */
export function Formula({ source }: { source: string }): VNode {
  return element("math", { displaystyle: "true" }, row(source.match(TOKEN) ?? []));
}
