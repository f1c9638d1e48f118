export async function download(url: URL | string): Promise<BufferSource> {
  const response = await fetch(url).catch((error: unknown) => {
    // A browser's own message does not say which address failed.
    throw new Error(`${String(url)}: ${error instanceof Error ? error.message : String(error)}`);
  });
  if (!response.ok) throw new Error(`${response.url}: HTTP status ${String(response.status)}`);
  return response.arrayBuffer();
}
