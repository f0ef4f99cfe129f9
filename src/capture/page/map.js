// The chart: heap offset against batch, above one lane for each queue.

function formatBytes(bytes) {
  const units = ["KiB", "MiB", "GiB", "TiB"];
  if (bytes < 1024) return `${bytes} B`;
  const power = Math.min(Math.floor(Math.log2(bytes) / 10), units.length);
  return `${(bytes / 1024 ** power).toFixed(1)} ${units[power - 1]}`;
}

class MemoryMap {
  static left = 76;
  static top = 22;
  static laneHeight = 26;
  static axisHeight = 30;

  /** `onHover` and `onPick` get the resource or batch under the pointer, if any. */
  constructor(canvas, plan, onHover, onPick) {
    this.canvas = canvas;
    this.plan = plan;
    this.pen = canvas.getContext("2d");
    this.placed = plan.resources.filter(resource => "heap" in resource);
    this.lanes = ["graphics", "compute", "transfer"].filter(queue => plan.batches.some(b => b.queue === queue));
    let base = 0;
    this.heapBases = plan.heaps.map(size => (base += size) - size);
    this.all = Math.max(plan.batches.length, 1);
    this.start = 0;
    this.span = this.all;
    this.emphasised = null;
    this.markedBatch = null;
    this.listen(onHover, onPick);
    new ResizeObserver(() => this.draw()).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
  }

  listen(onHover, onPick) {
    const canvas = this.canvas;
    let press = null;
    canvas.onpointerdown = event => {
      press = {x: event.offsetX, start: this.start, dragged: false};
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = event => {
      if (press) press.dragged ||= Math.abs(event.offsetX - press.x) > 3;
      if (press?.dragged) this.show(press.start + (press.x - event.offsetX) / this.column, this.span);
      onHover(press ? null : this.find(event.offsetX, event.offsetY), event);
    };
    canvas.onpointerup = event => {
      if (press && !press.dragged) onPick(this.find(event.offsetX, event.offsetY));
      press = null;
    };
    canvas.onpointercancel = () => (press = null);
    canvas.onpointerleave = event => onHover(null, event);
    canvas.onwheel = event => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 1.25 : 0.8, this.batchAt(event.offsetX));
    };
  }

  show(start, span) {
    this.span = Math.min(Math.max(span, 4), this.all);
    this.start = Math.min(Math.max(start, 0), this.all - this.span);
    this.draw();
  }

  zoom(factor, about = this.markedBatch ?? this.start + this.span / 2) {
    const span = Math.max(this.span / factor, 4);
    this.show(about - (about - this.start) * span / this.span, span);
  }

  /** Dims all but a set of resources, and brings a batch into view. Either may be null. */
  emphasise(resources, batch) {
    this.emphasised = resources;
    this.markedBatch = batch;
    const hidden = batch !== null && (batch < this.start || batch + 1 > this.start + this.span);
    this.show(hidden ? batch - this.span / 2 : this.start, this.span);
  }

  get column() { return (this.width - MemoryMap.left) / this.span; }
  get floor() { return this.height - this.lanes.length * MemoryMap.laneHeight - MemoryMap.axisHeight; }
  x(batch) { return MemoryMap.left + (batch - this.start) * this.column; }
  y(offset) { return this.floor - offset / Math.max(this.plan.bytes, 1) * (this.floor - MemoryMap.top); }
  batchAt(x) { return this.start + (x - MemoryMap.left) / this.column; }
  laneTop(queue) { return this.floor + MemoryMap.axisHeight + this.lanes.indexOf(queue) * MemoryMap.laneHeight; }

  resourceBox(resource) {
    const offset = this.heapBases[resource.heap] + resource.offset;
    const y = this.y(offset + resource.size);
    const width = (resource.last + 1 - resource.first) * this.column;
    return {x: this.x(resource.first), y, width, height: this.y(offset) - y};
  }

  batchBox(batch) {
    return {x: this.x(batch.id), y: this.laneTop(batch.queue), width: this.column, height: MemoryMap.laneHeight - 4};
  }

  find(x, y) {
    if (x < MemoryMap.left) return null;
    const under = slack => this.placed.find(resource => {
      const box = this.resourceBox(resource);
      return x >= box.x && x < box.x + box.width && y >= box.y - slack && y < box.y + box.height + slack;
    });
    return under(0) ?? under(2) ?? this.plan.batches[Math.floor(this.batchAt(x))];
  }

  draw() {
    const {canvas, pen} = this;
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    canvas.width = this.width * devicePixelRatio;
    canvas.height = this.height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "11px system-ui, sans-serif";
    pen.textBaseline = "middle";
    const style = getComputedStyle(canvas);
    const names = ["card", "ink", "quiet", "line", "accent", "image", "depth", "buffer", ...this.lanes];
    this.colours = Object.fromEntries(names.map(name => [name, style.getPropertyValue(`--${name}`)]));

    this.drawOffsets();
    pen.beginPath();
    pen.rect(MemoryMap.left, 0, this.width, this.height);
    pen.clip();
    this.drawBatchNumbers();
    for (const resource of this.placed) {
      pen.globalAlpha = !this.emphasised || this.emphasised.has(resource) ? 1 : 0.25;
      this.drawBox(this.resourceBox(resource), resource.kind, resource.name, "ink");
    }
    pen.globalAlpha = 1;
    for (const base of this.heapBases.slice(1)) this.fill("ink", MemoryMap.left, this.y(base), this.width, 1);
    this.drawLanes();
    if (this.plan.peak.alive.length) this.drawMarker(this.plan.peak.batch, "accent", "peak");
    if (this.markedBatch !== null) this.drawMarker(this.markedBatch, "ink", "");
  }

  fill(colour, x, y, width, height) {
    this.pen.fillStyle = this.colours[colour];
    this.pen.fillRect(x, y, width, height);
  }

  write(colour, text, x, y, align) {
    this.pen.fillStyle = this.colours[colour];
    this.pen.textAlign = align;
    this.pen.fillText(text, x, y);
  }

  drawOffsets() {
    const {left, laneHeight} = MemoryMap;
    const step = 2 ** Math.ceil(Math.log2(Math.max(this.plan.bytes / 8, 1)));
    for (let offset = 0; offset <= this.plan.bytes; offset += step) {
      this.fill("line", left - 4, this.y(offset), this.width, 1);
      this.write("quiet", formatBytes(offset), left - 8, this.y(offset), "right");
    }
    this.write("quiet", "batch", left - 8, this.floor + 15, "right");
    for (const queue of this.lanes) this.write(queue, queue, left - 8, this.laneTop(queue) + laneHeight / 2 - 2, "right");
  }

  drawBatchNumbers() {
    const least = Math.max(56 / this.column, 1);
    const decade = 10 ** Math.floor(Math.log10(least));
    const step = [1, 2, 5, 10].map(factor => factor * decade).find(candidate => candidate >= least);
    for (let batch = Math.ceil(this.start / step) * step; batch < this.start + this.span; batch += step)
      this.write("quiet", batch, this.x(batch + 0.5), this.floor + 15, batch === 0 ? "left" : "center");
  }

  drawBox({x, y, width, height}, colour, label, labelColour) {
    if (x + width < MemoryMap.left || x > this.width) return;
    const trim = size => Math.max(size > 3 ? size - 1 : size, 1);
    this.fill(colour, x, y, trim(width), trim(height));
    const from = Math.max(x, MemoryMap.left) + 4;
    const room = x + width - from - 3;
    if (height < 12 || room < 22) return;
    const letters = [...label].slice(0, Math.ceil(room / 3));
    let text = letters.join("");
    while (letters.length && this.pen.measureText(text).width > room) {
      letters.pop();
      text = `${letters.join("")}…`;
    }
    if (text === label || letters.length > 2) this.write(labelColour, text, from, y + height / 2, "left");
  }

  drawLanes() {
    const {pen, plan} = this;
    const visible = plan.batches.slice(Math.floor(this.start), Math.ceil(this.start + this.span));
    for (const batch of visible) {
      const more = batch.steps.length > 1 ? ` +${batch.steps.length - 1}` : "";
      this.drawBox(this.batchBox(batch), batch.queue, (batch.steps[0]?.pass.name ?? "") + more, "card");
    }
    if (this.column < 6) return;
    pen.strokeStyle = this.colours.ink;
    pen.beginPath();
    for (const batch of visible) {
      for (const awaited of batch.waits) {
        const [from, to] = [this.batchBox(awaited), this.batchBox(batch)];
        pen.moveTo(from.x + from.width - 3, from.y + from.height / 2);
        pen.lineTo(to.x + 2, to.y + to.height / 2);
      }
    }
    pen.stroke();
  }

  drawMarker(batch, colour, label) {
    const x = this.x(batch + 0.5);
    this.fill(colour, x - 0.5, MemoryMap.top - 5, 1, this.floor - MemoryMap.top + 9);
    this.write(colour, label, x, 8, x > this.width - 20 ? "right" : x < MemoryMap.left + 20 ? "left" : "center");
  }
}
