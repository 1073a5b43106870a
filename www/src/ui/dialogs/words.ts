import english from "../../../strings/en/dialogs.json";
import { localised } from "../../core/language";
import "./dialogs.css";

export const text = localised("dialogs", english);
