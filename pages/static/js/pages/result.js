import { byId } from "../lib/dom.js";
import { recordChallenge } from "../play/challenges.js";

const { result, dealPath } = byId("challenge").dataset;
if (result && dealPath) recordChallenge(result, dealPath);
