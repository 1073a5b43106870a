// yuka ships no types.
declare module "yuka";
