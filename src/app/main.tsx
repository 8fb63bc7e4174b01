import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import './shell/theme.css';
import '../controls/controls.css';
import '../stage/stage.css';
import './shell/shell.css';
import { createRoot } from 'react-dom/client';
import { followAddress } from './place/navigation.ts';
import { App } from './shell/App.tsx';

followAddress();
createRoot(document.getElementById('root')!).render(<App />);
