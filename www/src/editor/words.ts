import english from "../../strings/en/editor.json";
import { localised } from "../core/language";

export const { text, kinds, phrases } = localised("editor", english);
