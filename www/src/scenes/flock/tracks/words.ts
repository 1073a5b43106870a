import english from "../../../../strings/en/tracks.json";
import { localised } from "../../../core/language";
import "./tracks.css";

export const text = localised("tracks", english);
