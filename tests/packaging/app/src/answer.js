import { load } from 'arcut';
import { load as loadLite } from 'arcut/lite';

export async function answer() {
  const [arcut, lite] = await Promise.all([load(), loadLite()]);
  const { value } = lite.solveGame({ unary: [2, 0] });
  const data = { features: [[-2], [-1], [1], [2]], labels: [[0], [0], [1], [1]] };
  const model = await arcut.train(data, { features: 'linear', lambda: 0.01 });
  return `${value} ${arcut.predict(model, [[-3], [3]]).labels.values.join()}`;
}
