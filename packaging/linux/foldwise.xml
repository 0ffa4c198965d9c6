<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-foldwise">
    <comment>Foldwise project</comment>
    <comment xml:lang="zh_CN">Foldwise 项目</comment>
    <sub-class-of type="application/zip"/>
    <icon name="foldwise"/>
    <glob pattern="*.foldwise"/>
  </mime-type>
</mime-info>
