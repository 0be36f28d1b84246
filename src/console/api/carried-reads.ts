const element = document.getElementById('carried-reads');
const carried = new Map(Object.entries(JSON.parse(element?.textContent ?? '{}') as Record<string, unknown>));
element?.remove();

/**
 * The answer to a read, if the server put it in the page, for a query's `initialData`. It is given once, since it
 * only gets older. A static host carries none, and the query then asks.
 */
export function takeCarried<Data>(path: string): Data | undefined {
  const data = carried.get(path);
  carried.delete(path);
  return data as Data | undefined;
}
