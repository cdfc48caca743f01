; The installer for Windows. It installs for one user, and so needs no administrator.
;
;     makensis -DVERSION=0.2.0 resources/packaging/installer.nsi
;
; It packs dist/boundary-lab into dist/boundary-lab-setup.exe. -DDIST= names another folder.

!define NAME "Boundary Lab"
!define PROGRAM "$INSTDIR\${NAME}.exe"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\BoundaryLab"
!define /ifndef DIST "../../dist"

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
Name "${NAME}"
OutFile "${DIST}/boundary-lab-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"

Page instfiles
UninstPage uninstConfirm
UninstPage instfiles

!macro FileTypes do
    !insertmacro ${do} ".blab" "scene"
    !insertmacro ${do} ".blesson" "lesson"
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

!macro Register suffix word
    WriteRegStr HKCU "${CLASSES}\${suffix}" "" "BoundaryLab.${word}"
    WriteRegStr HKCU "${CLASSES}\BoundaryLab.${word}" "" "${NAME} ${word}"
    WriteRegStr HKCU "${CLASSES}\BoundaryLab.${word}\DefaultIcon" "" '"${PROGRAM}",0'
    WriteRegStr HKCU "${CLASSES}\BoundaryLab.${word}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

!macro Unregister suffix word
    DeleteRegKey HKCU "${CLASSES}\BoundaryLab.${word}"
    ReadRegStr $0 HKCU "${CLASSES}\${suffix}" ""
    StrCmp $0 "BoundaryLab.${word}" 0 +2 ; another program may have taken the suffix since
    DeleteRegKey HKCU "${CLASSES}\${suffix}"
!macroend

; Windows refuses to delete a program that runs. Nothing else is touched until both are gone.
!macro RemoveProgram
    again:
    ClearErrors
    Delete "${PROGRAM}"
    IfErrors running
    Delete "$INSTDIR\boundary-lab.exe"
    IfErrors running gone
    running:
    MessageBox MB_RETRYCANCEL "${NAME} is running. Close it, and retry." /SD IDCANCEL IDRETRY again
    Abort
    gone:
    RMDir /r "$INSTDIR\_internal"
!macroend

Section
    !insertmacro RemoveProgram ; an earlier version's
    SetOutPath "$INSTDIR"
    File /r "${DIST}/boundary-lab/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"
    !insertmacro FileTypes Register
    WriteRegStr HKCU "${LISTING}" "DisplayName" "${NAME}"
    WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${LISTING}" "DisplayIcon" "${PROGRAM}"
    WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\uninstall.exe"'
SectionEnd

; The user's preferences and unsaved work are kept elsewhere, and stay.
Section "Uninstall"
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\${NAME}.lnk"
    !insertmacro FileTypes Unregister
    DeleteRegKey HKCU "${LISTING}"
SectionEnd
