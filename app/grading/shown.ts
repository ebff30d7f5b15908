import { create } from 'zustand';

export const useGradingShown = create<boolean>(() => false);
