import english from "../../strings/en/class.json";
import { localised } from "../core/language";

export const text = localised("class", english);
