// These ship no types.
declare module "agentscript/*";
declare module "yuka";
