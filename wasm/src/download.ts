export async function download(url: URL | string): Promise<BufferSource> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.url}: HTTP status ${String(response.status)}`);
  return response.arrayBuffer();
}
