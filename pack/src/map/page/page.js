// The address says what is shown: a chart's id, or a box's. Nothing here reads or writes markup.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const search = document.querySelector("input");
const zooms = new Map();
let section;

function zoom(wanted, at) {
  const view = section.querySelector(".view"), svg = view.firstElementChild;
  const { width, height } = svg.viewBox.baseVal;
  const across = (view.clientWidth - 20) / width, down = (view.clientHeight - 4) / height;
  // At first a chart is never too small to read: it scrolls instead.
  const named = { fit: Math.min(across, down, 1.25), first: Math.max(Math.min(across, down, 1.25), Math.min(across, 0.8), 0.7) };
  const scale = Math.max(0.02, Math.min(named[wanted] ?? zooms.get(section) * wanted, 3));
  const frame = view.getBoundingClientRect(), before = svg.getBoundingClientRect();
  const [x, y] = at ?? [frame.left + frame.width / 2, frame.top + frame.height / 2];
  zooms.set(section, scale);
  Object.assign(svg.style, { width: `${width * scale}px`, height: `${height * scale}px` });
  const after = svg.getBoundingClientRect();
  view.scrollBy(after.left + (x - before.left) / before.width * after.width - x, after.top + (y - before.top) / before.height * after.height - y);
}

// A room lights its neighbours; a step lights all that it waits on and all that waits on it.
function light(node) {
  all(".lit, .selected", section).forEach(part => part.classList.remove("lit", "selected"));
  node?.classList.add("lit", "selected");
  for (const [near, far] of node ? [["from", "to"], ["to", "from"]] : []) {
    const lines = Map.groupBy(all(".view .line", section), line => line.dataset[near]), reached = new Set([node.id]);
    for (const id of reached) {
      for (const line of lines.get(id) ?? []) {
        [line, document.getElementById(line.dataset[far])].forEach(part => part.classList.add("lit"));
        if (section.id === "puzzles") reached.add(line.dataset[far]);
      }
    }
  }
}

function show() {
  const target = document.getElementById(location.hash.slice(1)), node = target?.closest(".node");
  section = target?.closest("section") ?? document.querySelector("section");
  all("section").forEach(other => (other.hidden = other !== section));
  all("nav a").forEach(tab => tab.setAttribute("aria-current", tab.hash === `#${section.id}`));
  all("[data-card]", section).forEach(card => (card.hidden = card.dataset.card !== node?.id));
  section.querySelector(".summary").hidden = Boolean(node);
  if (!zooms.has(section)) {
    zoom("first");
    section.querySelector(".view .node")?.scrollIntoView({ block: "center", inline: "center" });
    if (section.id === "puzzles") section.querySelector(".view").scrollTop = 0;
  }
  const words = search.value.trim().toLowerCase();
  const matches = box => words !== "" && box.querySelector("title").textContent.toLowerCase().includes(words);
  all(".view .node", section).forEach(box => box.classList.toggle("found", matches(box)));
  section.classList.toggle("focused", Boolean(node || words));
  light(node);
  node?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function select(id) {
  history.pushState(null, "", `#${id}`);
  show();
}

for (const view of all(".view")) {
  let dragged = 0;
  view.onpointerdown = () => (dragged = 0);
  view.onpointermove = event => {
    if (event.buttons !== 1 || event.pointerType !== "mouse") return;
    dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
    view.scrollBy(-event.movementX, -event.movementY);
  };
  view.addEventListener("click", event => dragged < 5 && select((event.target.closest(".node") ?? section).id));
  view.addEventListener("keydown", event => event.key === "Enter" && event.target.matches(".node") && select(event.target.id));
  view.onwheel = event => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 400), [event.clientX, event.clientY]);
  };
}
all("[data-zoom]").forEach(button => (button.onclick = () => zoom(button.dataset.zoom)));
search.oninput = () => {
  show();
  section.querySelector(".found")?.scrollIntoView({ block: "center", inline: "center" });
};
search.onkeydown = event => {
  const found = all(".found", section), next = found[(found.findIndex(box => box.matches(".selected")) + 1) % found.length];
  if (event.key === "Enter" && next) select(next.id);
};
addEventListener("keydown", event => event.key === "Escape" && select(section.id));
onhashchange = show;
show();
