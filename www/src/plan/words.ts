import english from "../../strings/en/plan.json";
import { localised } from "../core/language";

export const text = localised("plan", english);
