// What a Node script would do in place of each `arcut` command that the benchmark suite times.
import { readFileSync as read, writeFileSync as write } from 'node:fs';
import { parseArgs } from 'node:util';
import { load } from 'arcut';

const text = /** @type {const} */ ({ type: 'string' });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    labels: text,
    ignore: text,
    features: text,
    scaling: text,
    lambda: text,
    output: text,
    json: { type: 'boolean' },
  },
});
const [command, first, second] = positionals;
const { labels, ignore, features, scaling, lambda, output = '' } = values;
const columns = { labels: labels ? [labels] : [], ignore: ignore ? [ignore] : [] };
const arcut = await load();

if (command === 'train') {
  const options = /** @type {import('arcut').MultiLabelOptions} */ ({
    features,
    scaling,
    lambda: Number(lambda),
  });
  write(
    output,
    arcut.writeModel(await arcut.train(arcut.readTrainingData(read(first), columns).data, options)),
  );
} else if (command === 'predict') {
  const model = arcut.readModel(read(first));
  const rows = arcut.readFeatures(read(second), model.schema).features;
  write(output, arcut.writeLabels(model.schema, arcut.predict(model, rows).labels));
} else if (command === 'fill') {
  write(output, (await arcut.fillTable(read(first), columns)).csv);
} else {
  const result =
    command === 'game'
      ? arcut.solveGame(arcut.readGame(read(first)))
      : arcut.maxFlow(arcut.readDimacs(read(first)));
  console.log(
    JSON.stringify(result, (_, /** @type {unknown} */ value) =>
      ArrayBuffer.isView(value) ? [.../** @type {Float64Array} */ (value)] : value,
    ),
  );
}
