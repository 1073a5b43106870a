import english from "../../../../strings/en/program.json";
import { localised } from "../../../core/language";

export const { text, game } = localised("program", english);
