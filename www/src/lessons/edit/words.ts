import english from "../../../strings/en/lesson-editor.json";
import { localised } from "../../core/language";

export const text = localised("lesson-editor", english);
