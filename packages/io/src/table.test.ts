import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { read, sourceOf } from "../fixtures/read.ts";
import { blobSource, openTable } from "./index.ts";

const clean = { kind: ["a", "b", "a"], weight: [1203.5, 987.25, -4] };
const body = "a,1203.5\nb,987.25\na,-4\n";
const plain = `kind,weight\n${body}`;

describe("the same table", () => {
  test.each([
    ["semicolons and decimal commas", "kind;weight\na;1.203,5\nb;987,25\na;-4\n"],
    ["tabs", plain.replaceAll(",", "\t")],
    ["bars", plain.replaceAll(",", " | ")],
    ["a Markdown table", "| kind | weight |\n|---|---:|\n| a | 1203.5 |\n| b | 987.25 |\n| a | -4 |\n", "empty-lines"],
    ["lined up with spaces", '  kind   weight\n  a   1203.5 \n"b" \t 987.25\n  a   -4'],
    ["spaces and decimal commas", "kind weight\na 1203,5\nb 987,25\na -4,0\n"],
    ["spaces before quotes", 'kind, weight\n"a", "1,203.5"\n"b" , 987.25\na, -4\n'],
    ["mixed line ends", "kind,weight\ra,1203.5\r\nb,987.25\na,-4\r\n\u001a"],
    ["a declared separator", `sep=;\n${plain.replaceAll(",", ";")}`],
    ["a title as wide as the table", `Weights, second batch\n\n${plain}`, "title-lines"],
    ["a title directly above", `Weights of birds\n${plain}`, "title-lines"],
    ["a padded title", `Weights,\n,\n${plain}`, "title-lines"],
    ["keys and values above", `Exported:,2024-01-31\nRuns:,3\n\n${plain}`, "title-lines"],
    [
      "comments",
      `# made, by hand\n# 2\nkind,weight\na,1203.5\n# checked\nb,987.25\na,-4\n`,
      "title-lines",
      "comment-lines",
    ],
    ["a header in a comment", "# kind weight\na 1203.5\nb 987.25\na -4\n"],
    ["units", `kind,weight\n,(g)\n${body}`, "units-line"],
    ["empty rows and columns", ",kind,,weight,\n,a,,1203.5,\n,,,,\n,b,,987.25,\n,a,,-4,\n\n", "empty-lines"],
    ["separators after the data only", `kind,weight\n${body.replaceAll("\n", ",\n")}`],
    ["files joined", "kind,weight\na,1203.5\nkind,weight\nb,987.25\na,-4\n", "header-lines"],
    ["a total and a source", `${plain}Total,2186.75\n\nSource: the lab\n`, "total-lines", "footer-lines"],
    ["statistics under the rows", `${plain}Mean,728.9\nMax,1203.5\nStd dev,526\n`, "total-lines"],
    ["currency", 'kind,weight\na,"$1,203.50"\nb,$ 987.25\na,($4.00)\n', "unit-sign"],
    ["percent", "kind;weight\na;1\u202f203,5 %\nb;987,25 %\na;−4 %\n", "unit-sign"],
    ["exponents", "kind,weight\na,1.2035E+03\nb,+98725e-2\na,-.4D+01\n"],
    ["UTF-16", Buffer.from(`\ufeff${plain}`, "utf16le")],
    ["two gzip members", Buffer.concat([gzipSync("kind,weight\n"), gzipSync(body)])],
  ])("%s", async (_, content, ...notes) => {
    expect(await read(content)).toMatchObject({ columns: clean, notes });
  });
});

describe("a last row", () => {
  const rows = (count) => Array.from({ length: count }, (_, row) => `${row}.5,k${row % 2}\n`).join("");

  test.each([
    ["9,Total", 3, 3],
    ["9,Total (all)", 3, 3],
    ["9,Average", 12, 12],
    ["9,Average", 3, 4],
    ["9,Max", 12, 13],
    ["9,Max\n20,Total", 12, 13],
    ["9,Mean\n8,k0\n7,Mean", 12, 15],
  ])("%j under %i rows leaves %i", async (last, count, kept) => {
    expect((await read(`x,kind\n${rows(count)}${last}\n`)).lines).toHaveLength(kept);
  });
});

describe("a total among the rows", () => {
  const group = "a,1.5\nb,2\na,3\n";

  test.each([
    ["subtotals", `${group}Subtotal,9\n${group}Subtotal,8\nTotal,17\n`, 6, "3 summary rows, the first on line 5"],
    ["totals that add up", `${group}Total,6.5\n${group}Total,6.5\n`, 6, "2 summary rows, the first on line 5"],
    ["totals named after groups", `${group}East Total,6.5\n${group}West Total,6.5\n`, 6, "2 summary rows"],
    ["in German", `${group}Nord Ergebnis,6.5\n${group}Süd Ergebnis,6.5\nGesamtergebnis,13\n`, 6, "3 summary rows"],
    ["in French", `${group}Sous-total,6.5\n${group}Total Est,6.5\nTotal général,13\n`, 6, "3 summary rows"],
    ["in Russian", `${group}Юг Итог,6.5\n${group}Север Итог,6.5\nОбщий итог,13\n`, 6, "3 summary rows"],
    ["in Japanese", `${group}東 集計,6.5\n${group}西 集計,6.5\n総計,13\n`, 6, "3 summary rows"],
    ["a label that occurs once", `${group.repeat(2)}Mean,2.2\n${group.repeat(2)}`, 12, "1 summary row, on line 8"],
    ["in a long file", `${group}Total,6.5\n`.repeat(3000), 9000, "3000 summary rows"],
    ["a class", "Total,1\nPartial,2\nPartial,4\nTotal,3\nPartial,5\n", 5, '"Total" are read as data'],
    ["a class in runs", "Subtotal,1\nSubtotal,2\nPartial,4\nPartial,5\n", 4, '"Subtotal" are read as data'],
    ["a class in a short file", "Partial,2\nPartial,4\nTotal,3\nPartial,5\n", 4, '"Total" are read as data'],
  ])("%s", async (_, rows, kept, note) => {
    const { lines, table } = await read(`kind,x\n${rows}`);
    expect([lines.length, table.size]).toEqual([kept, kept]);
    expect(table.notes()).toMatchObject([{ message: expect.stringContaining(note) }]);
  });

  test("is not a place whose name also means a sum", async () => {
    expect((await read(`kind,x\n${group.repeat(4)}Somme,4\n`)).lines).toHaveLength(13);
  });

  test("leaves no trace in the columns, with decimal commas too", async () => {
    const { columns, lines } = await read("id;x\n1;1,5\n2;2,25\nSumme;3,75\n3;4\n4;5\n");
    expect([columns, lines]).toEqual([{ id: [1, 2, 3, 4], x: [1.5, 2.25, 4, 5] }, [2, 3, 5, 6]]);
  });
});

test.each([
  ["Birds, weights\nkind,x\na,1\nb,2\n", "If line 2 is the header, pass --skip 1."],
  ["Results\nx\n1\n2\n", "If line 2 is the header, pass --skip 1."],
  ['"x, mm",y\n1,2\n3,4\n', "a backslash"],
  ['# exported\n[{"x":1},{"x":2}]', "JSON under a comment"],
])("a column that is not found in %j gets the cause", async (content, advice) => {
  await expect(openTable(sourceOf(content)).then((table) => table.find("x"))).rejects.toThrow(advice);
});

describe("headers and single columns", () => {
  test.each([
    ["1\n2.5\n", { "column 1": [1, 2.5] }],
    ["5", { "column 1": [5] }],
    ["k\n+\n+++\n+\n", { k: ["+", "+++", "+"] }],
    ["# of items,price\n1,2\n3,4\n", { "# of items": [1, 3], price: [2, 4] }],
    ["body mass   kind\n1.5   Iris setosa\n3     b\n", { "body mass": [1.5, 3], kind: ["Iris setosa", "b"] }],
    ["Report,2024,\n,,\nx,y,k\n1,2,a\n3,4,b\n", { x: [1, 3], y: [2, 4], k: ["a", "b"] }],
    ["1, 2.5, 3", { "column 1": [1, 2.5, 3] }],
    ["1 2 3 4\n", { "column 1": [1, 2, 3, 4] }],
    ["body mass\n1,5\n2,25\n", { "body mass": [1.5, 2.25] }],
    ["x\n1 234\n56\n12 000\n", { x: [1234, 56, 12000] }],
    ["A list of weights\n\nx\n1\n2\n", { x: [1, 2] }],
    ["city\nNew York\nSan Jose\nNew York\n", { city: ["New York", "San Jose", "New York"] }],
    ["home town\nNew York\nSan Jose\nNew York\n", { "home town": ["New York", "San Jose", "New York"] }],
    ["yes\nno\nyes\n", { "column 1": ["yes", "no", "yes"] }],
    ["x,y\n1,2\n", { x: [1], y: [2] }],
    ["x,y\n1,\n", { x: [1], y: [null] }],
    ["x,y,z\nNA,,\n", { x: [null], y: [null], z: [null] }],
    ["colour,size\nred,big\n", { colour: ["red"], size: ["big"] }],
    ["5.1,a\n4.9,b\n4,a\n", { "column 1": [5.1, 4.9, 4], "column 2": ["a", "b", "a"] }],
    [",1\n2,3.5\n4,5\n", { "column 1": [null, 2, 4], "column 2": [1, 3.5, 5] }],
    ["true,a,b\na,0,1\nb,5,0\n", { true: ["a", "b"], a: [0, 5], b: [1, 0] }],
    [",0,1\n0,0,1\n1,5,0\n", { "column 1": ["0", "1"], 0: [0, 5], 1: [1, 0] }],
    [",a\na,0\nb,5\n", { "column 1": ["a", "b"], a: [0, 5] }],
    ["0,1\n0.5,1.5\n2.5,3\n", { 0: [0.5, 2.5], 1: [1.5, 3] }],
    ["name,2019,2020\nx,5,6\ny,7,8\n", { name: ["x", "y"], 2019: [5, 7], 2020: [6, 8] }],
    ['"x" "y"\n"1" 5 6\n"2" 7 8\n', { "column 1": ["1", "2"], x: [5, 7], y: [6, 8] }],
    ["#,x\n1,5\n2,6\n", { "#": [1, 2], x: [5, 6] }],
    ["c,x\n#1,5\n#2,6\n", { c: ["#1", "#2"], x: [5, 6] }],
    ["[mm],[kg]\n1,2\n", { "[mm]": [1], "[kg]": [2] }],
    ['size,x\n5" pipe,1\n"a ""b""\nc",2\n', { size: ['5" pipe', 'a "b"\nc'], x: [1, 2] }],
    ["a,b,c,d\n1,,,\n2,,,\n3,4,5,6\n", { a: [1, 2, 3], b: [null, null, 4], c: [null, null, 5], d: [null, null, 6] }],
    ["x\n1\n-\nn.a.\nNone\n2\n", { x: [1, null, null, null, 2] }],
    ["x,y\nNone,1\n-,2\nNa,3\nNA,4\n", { x: ["None", "-", "Na", null], y: [1, 2, 3, 4] }],
  ])("%j", async (content, columns) => {
    expect((await read(content)).columns).toEqual(columns);
  });
});

describe("faults", () => {
  test.each([
    ['x,y\n"1,234",1\n"5,678",2\n', "ambiguous-number", { line: 2, column: "x", option: "decimal" }],
    ["x;y\n1.234;1\n5.678;2\n", "ambiguous-number", { line: 2 }],
    ["1,5\n2,25\n", "ambiguous-layout", { option: "separator" }],
    ["141O.75\n2\n3\n", "ambiguous-layout", { option: "header" }],
    ["x,y\noops,a\n1,b\n2,a\n", "not-a-number", { line: 2, column: "x" }],
    ["x\n1.2\n<0.5\n<0.5\n", "not-a-number", { line: 3 }],
    ["x\noops\n1\n2\n", "not-a-number", { line: 2 }],
    ["body mass (g)\noops\n1\n2\n", "not-a-number", { line: 2 }],
    ['x,y\n1,"a\nb"\n2,c\n1e999,d\n', "not-a-number", { line: 5 }],
    ["x;y\n1,5;1\n2,5;1\n3.5;1\n", "not-a-number", { line: 4, option: "decimal" }],
    ["x\n5%\n0.07\n8%\n", "not-a-number", { line: 3 }],
    ["x\n$5\n€7\n$8\n", "not-a-number", { line: 3 }],
    ["x,y\n1,2\n3\n4,5\n", "ragged-row", { line: 3 }],
    ["x,y\n1,2\n3,4\n5", "ragged-row", { line: 4 }],
    ["x,y\n1,2,3\n4,5\n6,7\n", "ragged-row", { line: 2 }],
    ["x,y\n1,5,2,5\n3,5,4,5\n", "ragged-row", { line: 2 }],
    ["x,y,z\n1.5,2\n3,4\n5,6\n", "ragged-row", { line: 2 }],
    ['x,y\n1,a\n2,"b\n3,c\n', "bad-quote", { line: 3 }],
    ['x,y\n1,"a\n2,b\n3,"c\n4,d\n', "bad-quote", { line: 2 }],
    ['"x,y\n1,2\n', "bad-quote", { line: 1 }],
    ["x,y,x\n1,2,3\n", "duplicate-column", {}],
    ["x,y\n", "empty-file", {}],
    [" \n\n", "empty-file", {}],
    ["%PDF-1.7", "unknown-format", {}],
    [`${"1,".repeat(30_000)}1\n`.repeat(2), "too-large", {}],
    [gzipSync(plain).subarray(0, 30), "damaged-file", {}],
    [Buffer.from(gzipSync(plain, { level: 0 }).toString("latin1").replace("987", "887"), "latin1"), "damaged-file", {}],
  ])("case %#", async (content, code, place) => {
    await expect(read(content)).rejects.toMatchObject({ name: "DensitasError", code, place });
  });

  test("a message names the file, line, column, value and option, without control characters", async () => {
    await expect(read("x\n1\n2\n\u001b[2J\n")).rejects.toThrow(
      /^t\.csv, line 4, column "x": "\\u001b\[2J" is not a number.*--missing/,
    );
  });

  test("an endless row and an endless archive are refused", async () => {
    await expect(read(`x\n1\n${"9".repeat(2 ** 24 + 2 ** 21)}`)).rejects.toMatchObject({ code: "too-large" });
    await expect(read(gzipSync(Buffer.alloc(2 ** 25, "a")))).rejects.toMatchObject({ code: "too-large" });
  });
});

describe("options", () => {
  test.each([
    ["x;y\n1,234;a\n", { decimal: "," }, { x: [1.234], y: ["a"] }],
    ["x;y\n1,234;a\n", { decimal: "." }, { x: [1234], y: ["a"] }],
    ["1,5\n2,25\n", { separator: "none" }, { "column 1": [1.5, 2.25] }],
    ["x:y\n1:2\n", { separator: ":" }, { x: [1], y: [2] }],
    ["7;8\n1;2\n", { header: true }, { 7: [1], 8: [2] }],
    ["a\nb\n", { header: false }, { "column 1": ["a", "b"] }],
    ['"odd\n1,2\nx,y\n3,4\n', { skip: 2 }, { x: [3], y: [4] }],
    ["x\n-999.0\n1\nlost\nlost\n", { missing: ["-999", "lost"] }, { x: [null, 1, null, null] }],
    ["lost;1\n2;3\n4;5\n", { missing: ["lost"] }, { "column 1": [null, 2, 4], "column 2": [1, 3, 5] }],
    ["x\n+1\n01\n", { types: [{ column: "X", type: "category" }] }, { x: ["+1", "01"] }],
    ["x\nEU\nNA\n", { types: [{ column: "x", type: "text" }] }, { x: ["EU", "NA"] }],
    ["x\nyes\nNo\n", { types: [{ column: "x", type: "number" }] }, { x: [1, 0] }],
    [Buffer.from("d6d8c1bf0a310a", "hex"), { encoding: "gbk" }, { 重量: [1] }],
  ])("%j with %j", async (content, options, columns) => {
    expect((await read(content, options)).columns).toEqual(columns);
  });
});

test("a small file is one batch, so that sums over it do not depend on its dialect", async () => {
  const table = await openTable(sourceOf(`x,y\n${"1.5,a\n".repeat(5000)}`));
  const sizes = [];
  for await (const { size } of table.read({ numbers: [0] })) sizes.push(size);
  expect(sizes).toEqual([5000]);
});

test("types", async () => {
  const rows = [1, 2, 3, 4].map((n) => `${n},k${n % 2},id${n},2024-01-0${n},${n}:30,2024010${n},${n} Jan 2024,`);
  const { types } = await read(`n,k,id,day,time,compact,long,nothing\n${rows.join("\n")}`);
  expect(types).toEqual(["number", "category", "text", "date", "date", "date", "date", "empty"]);
});

test("columns are found whatever their case, and __proto__ is a name like any other", async () => {
  const table = await openTable(blobSource("t.csv", new Blob([" Body  Mass ,x,X,__proto__\n1,2,3,4\n"])));
  expect(["body mass", "body_mass", "x", "X", "__proto__"].map(table.find)).toEqual([0, 0, 1, 2, 3]);
  expect(() => table.find("constructor")).toThrow(/no column "constructor".*"__proto__"/);
});

test("Windows text and UTF-8 are told apart with little to go on", async () => {
  expect(await read(Buffer.from("Größe,x\n1,2\n", "latin1"))).toMatchObject({
    columns: { Größe: [1] },
    notes: ["encoding"],
  });
  const prose = `${"the thing and the other thing that is in the ".repeat(20)}café`;
  expect(await read(`x,y\n1,${prose}\n`)).toMatchObject({ columns: { y: [prose] }, notes: [] });
});

describe("late in a large file", () => {
  const count = 150_000;
  const large = (row, last) => `x;y\n${`${row}\n`.repeat(count)}${last}\n${`${row}\n`.repeat(2000)}`;

  test.each([
    ["1.234;a", "1.234,5;a", 1234, 1234.5],
    [";a", "7;a", null, 7],
    ["1,250;aaaa", "0,5;a", 1.25, 0.5],
  ])("%s is settled by %s", async (row, last, first, late) => {
    const { columns, lines } = await read(large(row, last));
    expect([columns.x[0], columns.x[count], lines[count]]).toEqual([first, late, count + 2]);
  });

  test.each([
    ["l2.5;a", "not-a-number"],
    ["1.5", "ragged-row"],
    ['1.5;"a', "bad-quote"],
  ])("%s is refused at its line", async (last, code) => {
    await expect(read(large("12.5;abcdef", last))).rejects.toMatchObject({ code, place: { line: count + 2 } });
  });

  test("a Windows letter", async () => {
    expect((await read(Buffer.from(large("12.5;abcdef", "1;mésange"), "latin1"))).columns.y[count]).toBe("mésange");
  });

  test("a stray word in a column that is not read does no harm", async () => {
    const table = await openTable(sourceOf(large("12.5;a", "oops;a")));
    let rows = 0;
    for await (const batch of table.read({ categories: [1] })) rows += batch.size;
    expect(rows).toBe(count + 2001);
  });
});
