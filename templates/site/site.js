// Fits drawings to their image, and hashes a dropped file. On a static site it also does a server's work: it reads
// the address, and shows a page or some rows that `publish` has packed.
"use strict";

const PAGE_SIZE = 100;
const asked = new URLSearchParams(location.search);
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// As in words.py.
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().toUpperCase();
const score = (value) => (value === null ? "" : (Math.floor(Math.abs(value) * 100 + 0.5) / 100).toFixed(2));
const signed = (value) => (!value ? "" : value > 0 ? "+" : "\u2212") + score(value);

// A pack is a script that sets `packed`, since a page from file:// may fetch nothing else.
async function unpack(name) {
  await new Promise((onload, fail) => {
    const onerror = () => fail(new Error(`${name}.js could not be loaded`));
    document.head.append(Object.assign(document.createElement("script"), { src: `packs/${name}.js`, onload, onerror }));
  });
  const text = atob(window.packed), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

// Subjects are packed in the order of their code points, which is not JavaScript's own order of strings.
function isBefore(first, second) {
  const [a, b] = [first, second].map((text) => [...text].map((character) => character.codePointAt(0)));
  const at = a.findIndex((point, i) => point !== b[i]);
  return at < 0 ? a.length < b.length : a[at] < b[at];
}

async function showSubject(missing) {
  const id = asked.get("id") ?? "";
  const pack = JSON.parse(missing.dataset.packs).findLast(([first]) => !isBefore(id, first));
  const page = pack && new Map(await unpack(pack[1])).get(id);
  missing.hidden = false;
  if (page === undefined) return;
  one("main").innerHTML = page;
  document.title = `${one("h1").textContent} · ${one(".tabs strong").textContent}`;
}

function withQuery(changes) {
  const values = { ...Object.fromEntries(asked), page: "", ...changes };
  return `?${new URLSearchParams(Object.entries(values).filter(([, value]) => value))}`;
}

function showSort(table, sort, order) {
  for (const heading of all("a[data-sort]", table)) {
    const { sort: column, first } = heading.dataset;
    heading.href = withQuery({ sort: column, order: column !== sort ? first : order === "up" ? "down" : "up" });
    heading.parentNode.removeAttribute("aria-sort");
    if (column === sort) heading.parentNode.setAttribute("aria-sort", order === "up" ? "ascending" : "descending");
  }
}

function line(columns, row) {
  const made = one("#line").content.cloneNode(true), link = one("a", made), cells = all("td", made);
  const value = (column) => columns[column][row], difference = value("difference");
  link.textContent = value("name");
  link.href = `${link.getAttribute("href")}?${new URLSearchParams({ id: value("name") })}`;
  one("small", made).textContent = value("reference");
  const texts = [score(value("volunteer_score")), score(value("model_score")), signed(difference), score(value("disagreement"))];
  [...texts, value("items")].forEach((text, at) => (cells[at].textContent = text));
  cells[2].className = !difference ? "" : difference > 0 ? "ahead" : "behind";
  return made;
}

async function showSubjects(runs) {
  const run = runs.indexOf(asked.get("run")) + 1;
  if (asked.get("run") && !run) throw new Error("there is no such run");
  const shared = await unpack("list-0"), chosen = run ? await unpack(`list-${run}`) : shared;
  const columns = { ...shared.columns, ...chosen.columns };
  one("main").innerHTML = chosen.page;

  const table = one(".subjects"), isSorted = all("a[data-sort]").some((a) => a.dataset.sort === asked.get("sort"));
  const { sort, order } = isSorted ? { sort: asked.get("sort"), order: asked.get("order") } : table.dataset;
  const keys = columns[sort], sign = order === "up" ? 1 : -1, part = folded((asked.get("q") ?? "").trim());
  const rows = [...keys.keys()]
    .filter((row) => (!run || columns.model_score[row] !== null) && (!part || folded(columns.name[row]).includes(part)))
    .sort((a, b) => (keys[a] === null) - (keys[b] === null) || sign * (keys[a] - keys[b]));
  const page = /^[1-9]\d{0,8}$/.test(asked.get("page")) ? Number(asked.get("page")) : 1;

  for (const key of ["q", "sort", "order"]) one("#subjects").elements[key].value = asked.get(key) ?? "";
  one("#total").textContent = `${rows.length.toLocaleString("en")} subject${rows.length === 1 ? "" : "s"}`;
  showSort(table, sort, order);
  one("tbody", table).replaceChildren(...rows.slice(PAGE_SIZE * (page - 1), PAGE_SIZE * page).map((row) => line(columns, row)));
  const turn = (rel, textContent, to) => Object.assign(document.createElement("a"), { rel, textContent, href: withQuery({ page: to }) });
  one(".pager").replaceChildren(
    ...(page > 1 ? [turn("prev", "Previous page", page - 1)] : []),
    ...(rows.length > PAGE_SIZE * page ? [turn("next", "Next page", page + 1)] : []),
  );
}

function showMatches(form) {
  const text = (form.elements.digest.value = asked.get("digest") ?? "").trim().toLowerCase();
  const [digest] = text.match(/\b[0-9a-f]{64}\b/) ?? text.match(/^[0-9a-f]{8,63}\b/) ?? [];
  const matches = all(".match").filter((each) => digest && ` ${each.dataset.digests}`.includes(` ${digest}`));
  for (const shown of matches.length || !text ? matches : [one(digest ? "#miss" : "#malformed")]) shown.hidden = false;
}

function acceptFiles(drop, form) {
  const status = one("[role=status]", drop);
  async function lookUp(file) {
    const hash = new Blake3(), step = 1 << 22;
    try {
      for (let start = 0; start === 0 || start < file.size; start += step) {
        status.textContent = `Hashing ${file.name}: ${Math.floor((100 * start) / (file.size || 1))}%`;
        hash.update(new Uint8Array(await file.slice(start, start + step).arrayBuffer()));
      }
    } catch {
      status.textContent = `${file.name} could not be read. Choose a file, not a folder.`;
      return;
    }
    form.elements.digest.value = hash.hex();
    form.submit();
  }
  drop.hidden = false;
  drop.onchange = ({ target }) => target.files[0] && lookUp(target.files[0]);
  document.ondragover = document.ondragleave = document.ondrop = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    drop.classList.toggle("over", event.type === "dragover");
    if (event.type === "drop") lookUp(event.dataTransfer.files[0]);
  };
}

// Marks are in the image's pixels, and only the browser learns its size.
function fitToImage(svg) {
  const image = one("img", svg);
  image.onload = () => {
    const [width, height] = [image.naturalWidth, image.naturalHeight];
    const extent = svg.dataset.extent.split(" ").map(Number);
    const [left, top] = [Math.min(0, extent[0]), Math.min(0, extent[1])];
    image.parentNode.setAttribute("width", width);
    image.parentNode.setAttribute("height", height);
    svg.setAttribute("viewBox", [left, top, Math.max(width, extent[2]) - left, Math.max(height, extent[3]) - top].join(" "));
  };
  image.onerror = () => {
    image.remove();
    one("figcaption", svg.parentNode).append(" (The image could not be loaded.)");
  };
  if (image.complete) image.naturalWidth ? image.onload() : image.onerror();
}

async function start() {
  const list = one("#subjects[data-runs]"), lookup = one("#lookup");
  one("main").ariaBusy = "true";
  try {
    if (one("#subject[data-packs]")) await showSubject(one("#subject"));
    if (list && location.search) await showSubjects(JSON.parse(list.dataset.runs));
  } catch (error) {
    const textContent = `This page cannot be shown: ${error.message}.`;
    one("main").replaceChildren(one("h1"), Object.assign(document.createElement("p"), { className: "notice", textContent }));
  }
  if (lookup) acceptFiles(one(".drop"), lookup);
  if (lookup?.hasAttribute("data-static")) showMatches(lookup);
  one("#subjects select")?.addEventListener("change", ({ target }) => target.form.submit());
  all(".drawings svg").filter((svg) => one("img", svg)).forEach(fitToImage);
  one("main").ariaBusy = "false";
}

start();
