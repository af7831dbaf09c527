/** Every feature's JupyterLab side. All of it loads at start-up, so each keeps its weight behind `import()`. */

import type { Activate, Lab } from '../lab/lab';
import { activate as apps } from './apps/lab';
import { activate as archive } from './archive/lab';
import { activate as arena } from './arena/lab';
import { activate as context } from './context/lab';
import { activate as knowledge } from './knowledge/lab';
import { activate as memory } from './memory/lab';
import { activate as notebook } from './notebook/lab';

export const activations: Activate[] = [screens, context, memory, archive, notebook, apps, knowledge, arena];

/** The commands of the features that have only screens to show. */
function screens({ host: { trans }, addAction, addScreen, openPanel }: Lab): void {
  addScreen('hosted-chat:profiles', trans.__('Show Model Profiles'), 'profiles');
  addScreen('hosted-chat:add-profile', trans.__('Add a Model Profile'), 'profile', { add: true });
  addScreen('hosted-chat:settings', trans.__('Show Conversation Settings'), 'settings');
  addScreen('hosted-chat:sessions', trans.__('Attach a Logical Session…'), 'sessions');
  addScreen('hosted-chat:tools', trans.__('Show Chat Tools'), 'tools');
  addScreen('hosted-chat:shares', trans.__('Show Share Links'), 'shares');
  addScreen('hosted-chat:instructions', trans.__('Edit Personal Instructions'), 'instructions');
  addScreen('hosted-chat:prompts', trans.__('Show Personas and Templates'), 'prompts');
  addScreen('hosted-chat:usage', trans.__('Show Chat Usage and Cost'), 'usage');
  addScreen('hosted-chat:search', trans.__('Search Conversations'), 'list', { search: true }, openPanel);
  addScreen('hosted-chat:import', trans.__('Import Conversations'), 'import', {}, openPanel);
  addAction('hosted-chat:export', trans.__('Export the Conversation'), ({ chat: { id }, navigation, notices }) =>
    id ? navigation.show('export', { id }) : notices.show(trans.__('Open the conversation to export first.'))
  );
  addAction('hosted-chat:share', trans.__('Share the Conversation'), ({ chat: { id }, navigation, notices }) =>
    id ? navigation.show('share', { id }) : notices.show(trans.__('Open the conversation to share first.'))
  );
}
