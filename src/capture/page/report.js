// The page around the chart. Names reach it only as text nodes.

const byId = id => document.getElementById(id);
const plan = link(JSON.parse(byId("plan").textContent));
const map = new MemoryMap(byId("map"), plan, showTip, select);

/** Turns indices into references. */
function link(plan) {
  plan.resources.forEach(resource => Object.assign(resource, {type: "resource", uses: []}));
  for (const pass of plan.passes) {
    Object.assign(pass, {type: "pass", cullings: []});
    for (const use of pass.uses) {
      Object.assign(use, {pass, resource: plan.resources[use.resource]});
      use.resource.uses.push(use);
    }
  }
  plan.batches.forEach((batch, id) => {
    Object.assign(batch, {type: "batch", id, name: `Batch ${id}`, waits: batch.waits.map(i => plan.batches[i])});
    for (const step of batch.steps) step.pass = plan.passes[step.pass];
  });
  for (const {pass, text} of plan.cullings) plan.passes[pass].cullings.push(text);
  plan.peak.alive = plan.peak.alive.map(id => plan.resources[id]);
  return plan;
}

/** `kind` is a tag with any classes: "p.quiet". */
function element(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  node.append(...children);
  return node;
}

function button(kind, text, onclick) {
  return Object.assign(element(kind, text), {onclick});
}

const linkTo = (thing, text = thing.name) => button("button.link", text, () => select(thing));
const row = (left, right) => element("div.row", left, element("span.quiet", right));

/** Makes the nodes a page at a time, so that no size of frame stalls the browser. */
function paged(kind, items, pageSize, makeNode) {
  const list = element(kind);
  const addPage = from => {
    const end = from + pageSize;
    list.append(...items.slice(from, end).map(makeNode));
    if (end >= items.length) return;
    list.append(button("button.link.more", `Show more (${items.length - end} left)`, event => {
      event.target.remove();
      addPage(end);
    }));
  };
  addPage(0);
  return list;
}

function scopeText({stages, accesses}) {
  return (stages.join(" | ") || "none") + (accesses.length ? ` (${accesses.join(" | ")})` : "");
}

function barrierView(batch) {
  const view = element("div.barrier");
  for (const awaited of batch.waits)
    view.append(element("p", `Waits for the ${awaited.queue} queue to finish `, linkTo(awaited, `batch ${awaited.id}`)));
  if (batch.source.stages.length || batch.destination.stages.length)
    view.append(element("code", `from ${scopeText(batch.source)}`), element("code", `to ${scopeText(batch.destination)}`));
  else
    view.append(element("p", "No global barrier is needed."));
  view.append(paged("div", batch.reasons, 40, ({cause, text, decisive}) =>
    element(decisive ? "p.reason" : "p.reason.quiet", element("span.cause", cause), text)));
  return view;
}

function stepsView(batch) {
  return paged(`div.steps.${batch.queue}`, batch.steps, 100, ({pass, continues}) => {
    const chip = button(continues ? "button.continues" : "button", pass.name, () => select(pass));
    if (continues) chip.title = "Continues the rendering scope of the pass before it";
    return chip;
  });
}

function batchRow(batch) {
  const [first, ...rest] = batch.reasons;
  const waits = batch.waits.map(awaited => `waits for batch ${awaited.id} · `).join("");
  const why = (first?.text ?? "depends on nothing earlier") + (rest.length ? `, and ${rest.length} more` : "");
  const details = element("details", element("summary", waits + why));
  details.addEventListener("toggle", () => details.append(barrierView(batch)), {once: true});
  return element(`div.batch.${batch.queue}`, linkTo(batch, `${batch.id} · ${batch.queue}`),
                 element("div", details, stepsView(batch)));
}

function placeOf(resource) {
  if (!("heap" in resource)) return resource.imported ? "imported" : "not placed: no live pass uses it";
  return `${formatBytes(resource.size)} at offset ${resource.offset} of heap ${resource.heap}, ` +
         `batches ${resource.first}–${resource.last}`;
}

const whenOf = pass => ("batch" in pass ? `batch ${pass.batch}` : "culled");

/** For each type of thing: a caption, the inspector's contents, and what the chart emphasises. */
const views = {
  resource: resource => ({
    caption: `${resource.shape}\n${placeOf(resource)}`,
    nodes: () => [paged("div", resource.uses, 30, use =>
      row(linkTo(use.pass), `${use.effect} it (${use.route}), ${whenOf(use.pass)}`))],
    resources: [resource],
    batch: resource.first,
  }),
  pass: pass => ({
    caption: `${pass.kind} pass, ${whenOf(pass)}`,
    nodes: () => [
      paged("div", pass.cullings, 30, text => element("p", text)),
      paged("div", pass.uses, 30, use => row(element("span", `${use.effect} `, linkTo(use.resource)), use.route)),
    ],
    resources: pass.uses.map(use => use.resource),
    batch: pass.batch,
  }),
  batch: batch => ({
    caption: `${batch.queue} queue, ${batch.steps.length} ${batch.steps.length === 1 ? "pass" : "passes"}`,
    nodes: () => [barrierView(batch), stepsView(batch)],
    resources: batch.steps.flatMap(step => step.pass.uses.map(use => use.resource)),
    batch: batch.id,
  }),
};

function select(thing) {
  const inspector = byId("inspector");
  inspector.hidden = !thing;
  if (!thing) return map.emphasise(null, null);
  const {caption, nodes, resources, batch} = views[thing.type](thing);
  const heading = element("div.bar", element("h2.grow", thing.name), button("button", "Close", () => select(null)));
  inspector.replaceChildren(heading, element("p.quiet.caption", caption), ...nodes());
  inspector.parentElement.scrollTop = 0;
  map.emphasise(new Set(resources), batch ?? null);
}

function showTip(thing, event) {
  const tip = byId("tip");
  tip.hidden = !thing;
  if (!thing) return;
  tip.replaceChildren(element("b", thing.name), `\n${views[thing.type](thing).caption}`);
  tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20)}px`;
  tip.style.top = `${event.clientY + 14}px`;
}

function showFigures() {
  const figures = {
    "Memory": formatBytes(plan.bytes),
    "Without aliasing": formatBytes(plan.unaliased),
    "Heaps": plan.heaps.length,
    "Live passes": plan.passes.filter(pass => "batch" in pass).length,
    "Batches": plan.batches.length,
    "Submissions": plan.submissions,
  };
  for (const [term, value] of Object.entries(figures))
    byId("figures").append(element("div", element("dt", term), element("dd", value.toLocaleString("en"))));
  byId("name").textContent = plan.name || "Unnamed frame";
  document.title = `${byId("name").textContent} · Weft plan`;
}

function showBatches(query) {
  const matches = thing => thing.name.toLowerCase().includes(query.toLowerCase());
  const involves = ({pass}) => matches(pass) || pass.uses.some(use => matches(use.resource));
  const batches = plan.batches.filter(batch => batch.steps.some(involves));
  byId("batches").replaceChildren(
    batches.length ? paged("div", batches, 1000, batchRow) : element("p.quiet", "No batch to show."));
  const found = plan.resources.filter(matches);
  map.emphasise(query && found.length ? new Set(found) : null, query ? batches[0]?.id ?? null : null);
}

function showPeak() {
  const {alive, batch, bytes} = plan.peak;
  const caption = alive.length ? [`${formatBytes(bytes)} in `, linkTo(plan.batches[batch], `batch ${batch}`)]
                               : ["The frame uses no transient memory."];
  byId("peak").append(element("h2", "Alive at the peak"), element("p.quiet", ...caption),
                      paged("div", alive, 12, resource => row(linkTo(resource), formatBytes(resource.size))));
}

function showCulled() {
  const culled = plan.passes.filter(pass => pass.cullings.length);
  const caption = culled.length ? `${culled.length} of ${plan.passes.length} reach no imported resource or kept pass.`
                                : "None: every pass is needed.";
  byId("culled").append(element("h2", "Culled passes"), element("p.quiet", caption), paged("div", culled, 12, pass =>
    element("div.row.stacked", linkTo(pass), element("p.quiet", pass.cullings.slice(0, 3).join("; ")))));
}

showFigures();
showBatches("");
showPeak();
showCulled();
byId("search").oninput = event => showBatches(event.target.value);
byId("zoom-in").onclick = () => map.zoom(2);
byId("zoom-out").onclick = () => map.zoom(0.5);
byId("zoom-fit").onclick = () => map.show(0, Infinity);
addEventListener("keydown", event => event.key === "Escape" && select(null));
