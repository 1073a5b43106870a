declare module "virtual:lessons" {
  const byLanguage: Record<string, () => Promise<{ default: import("./lesson").Lesson[] }>>;
  export default byLanguage;
}
