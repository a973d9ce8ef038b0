import { byId } from "../lib/dom.js";
import { noteChallenge } from "../play/challenges.js";

const { result, dealPath } = byId("challenge").dataset;
if (result && dealPath) noteChallenge(result, dealPath);
