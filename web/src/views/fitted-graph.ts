// The graph view for a graph that nobody has laid out by hand. It brings the layout library with it, so a figure
// imports it only once an author has given one.
import { html, type TemplateResult } from 'lit';

import { define } from '../figure/define';
import { count } from '../figure/format';
import { arrange, leftOff, linksOf, planFor, type FittedGraph, type Name, type Plan } from './fit';
import { GraphView, kLineHeight, type Arrangement } from './graph';
import { wrap } from './labels';
import { Zoom } from './zoom';

const kNameWidth = 84;
const kMostLines = 4;

class FittedGraphView extends GraphView {
  private readonly zoom = new Zoom(this);
  private readonly ruler = document.createElement('canvas').getContext('2d');
  private planned: { key: string; plan: Plan } | undefined;
  /** A cut that sweeps redraws the same scene many times. */
  private arranged: { graph: FittedGraph; plan: Plan; arrangement: Arrangement } | undefined;

  private names({ nodes }: FittedGraph): Name[] {
    const { ruler } = this;
    if (ruler) ruler.font = `600 12px ${getComputedStyle(this).fontFamily}`;
    // The figure's digits are all as wide as a 0, which a canvas cannot be told.
    const measure = (text: string): number => ruler?.measureText(text.replace(/\d/g, '0')).width ?? 0;
    return nodes.map(({ name }) => {
      if (!name) return { lines: [], width: 0, height: 0 };
      const lines = wrap(name, measure, kNameWidth, kMostLines);
      return { lines, width: Math.max(...lines.map(measure)) + 4, height: lines.length * kLineHeight + 2 };
    });
  }

  protected override draw(graph: FittedGraph, width: number): TemplateResult {
    const names = this.names(graph);
    const { nodes, radius, aspect, longestBadge } = graph;
    const key = JSON.stringify([
      width,
      names,
      nodes.map(({ at }) => at),
      linksOf(graph),
      radius,
      aspect,
      longestBadge,
    ]);
    if (this.planned?.key !== key) this.planned = { key, plan: planFor(graph, names, width) };
    const { plan } = this.planned;
    const { factor } = this.zoom;
    if (
      this.arranged?.graph !== graph ||
      this.arranged.plan !== plan ||
      this.arranged.arrangement.zoom !== factor
    ) {
      this.arranged = { graph, plan, arrangement: arrange(graph, names, plan, factor) };
    }
    const { arrangement } = this.arranged;
    const hidden = leftOff(graph, arrangement);
    const note =
      hidden > 0 ? `Zoom in for ${count(hidden, 'more name or number', 'more names and numbers')}.` : '';
    return this.zoom.render(this.paint(graph, arrangement), plan.height, note);
  }
}

define('arcut-fitted-graph', FittedGraphView);

/** Takes the places of `layOut` as its nodes' `at`. It finds its own height, and pays no heed to `shape`. */
export const fittedGraph = (scene: FittedGraph): TemplateResult =>
  html`<arcut-fitted-graph .scene=${scene}></arcut-fitted-graph>`;
