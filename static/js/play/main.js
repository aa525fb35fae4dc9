/** The play page: the workbench, and around it worlds, editing, sharing and the visitor's runs. */

import { tell } from "../toast.js";
import { openWorkbench, sourceOfPage } from "../workbench/workbench.js";
import { keepAddress } from "./address.js";
import { mountAids } from "./aids.js";
import { mountEditing } from "./editing.js";
import { mountRuns } from "./runs.js";
import { mountSharing } from "./sharing.js";
import { mountWorlds } from "./worlds.js";

try {
  const workbench = await openWorkbench(sourceOfPage());
  const { session, stage } = workbench;
  if (location.hash === "#side-by-side") stage.compare(true);
  keepAddress(session);
  mountAids(workbench);
  mountEditing(workbench, mountSharing(workbench));
  mountWorlds(session);
  mountRuns(session);
} catch (error) {
  tell(error instanceof Error ? error.message : String(error), { lasting: true });
  throw error;
}
