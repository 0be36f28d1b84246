/** See scripts/thread-plugin.ts. */
declare module '*?thread' {
  const url: string;
  export default url;
}
