import { create } from 'zustand';

/** Outside the component, which is mounted anew when the screen turns narrow or wide. */
export const useTab = create<string>(() => 'Result');
export const showTab = (tab: string) => useTab.setState(tab, true);
