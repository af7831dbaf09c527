/** What apps have reported for the model. A report shows as a chip until it goes with a message. */

import type { Attached, TurnRequest } from '../../client/wire.generated';
import { perPanel } from '../../feature';
import { Store } from '../../state/store';

/** Its label is the name of the app that made it, whose next report replaces it. */
type AppReport = Attached & { conversationId: string | null };

/** Shared by the page's panels: an app in a tab reports to the conversation that is open in the sidebar. */
export const allReports = new Store<{ reports: AppReport[] }>({ reports: [] });

export const reportsOf = perPanel(({ chat }) => {
  let contributed: AppReport[] = [];
  const here = (app?: string) =>
    allReports.state.reports.filter(
      ({ conversationId, label }) => conversationId === chat.id && (!app || label === app)
    );
  return {
    here,
    add(label: string, text: string) {
      forgetReports(here(label));
      if (text) {
        allReports.set({ reports: [...allReports.state.reports, { label, text, conversationId: chat.id }] });
      }
    },
    contribute: () => asContext((contributed = here())),
    sent: () => forgetReports(contributed)
  };
});

export function forgetReports(reports: AppReport[]): void {
  allReports.set({ reports: allReports.state.reports.filter(report => !reports.includes(report)) });
}

export function asContext(reports: AppReport[]): TurnRequest {
  return { context: reports.map(({ label, text }) => ({ label, text })) };
}
